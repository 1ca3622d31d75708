package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.system.ExclusionList;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructureTest extends WithSampleJob {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          psf | ^PSF CMAP      | HEADER            | line 1: this is not a PSF file
          psf | ^PSF           | PSF DRUDE         | line 1: Drude particles are not supported
          psf | 39 !NATOM      | 2000000000 !NATOM | line 6: !NATOM announces 2000000000 atoms, but 39
          psf | 36 !NBOND      | 2000000000 !NBOND | line 47: !NBOND announces 4000000000 numbers
          psf | 36 !NBOND      | 35 !NBOND         | announces 70 numbers, but 72 follow
          psf | 1 +0 !NGRP     | 1 3 !NUMLP        | a lone pair needs its number of hosts
          psf | 22.9898        | 0.4               | line 44: atom 38 has mass 0.4
          psf | -0.270000      | NaN               | line 7: the charge must be a number
          psf | 39 ION         | 41 ION            | line 45: expected atom 39
          psf | bonds\\s+1     | bonds~40          | line 48: an atom in !NBOND must be from 1 to 39
          psf | bonds\\s+1     | bonds~2           | names atom 2 twice
          psf | bonds\\s+1 +2  | bonds~3 1         | is listed twice
          psf | CAY  CT3       | CAY 99            | has the numeric type 99
          pdb | ATOM +39.*     | REMARK            | has 38 atoms, but
          pdb | (CAY.{14}).{8} | $1     nan        | line 2: x (columns 31-38) must be a number
          pdb | (?s)(CLA CLA.{25}).* | $1          | line 40: the line is cut off
          """)
  void aDamagedFileIsRefusedWithItsPlaceAndCause(
      String file, String pattern, String replacement, String cause) {
    job.replace(file, pattern, replacement.replace('~', '\n'))
        .assertRefused("sample." + file, cause);
  }

  @Test
  void aPsfCutAfterAnyLineIsRefused() {
    String whole = job.read("psf");
    for (int end = whole.indexOf('\n');
        end < whole.length() - 1;
        end = whole.indexOf('\n', end + 1)) {
      job.write("psf", whole.substring(0, end)).assertRefused("sample.psf", "cut off");
    }
  }

  @Test
  void filesAsPeopleSaveThemLoadAsCleanOnesDo() {
    Simulation clean = job.load();
    job.replace("prm", "periodic", "p\u00e9riodique").replace("psf", "!NBOND", "!nbond");
    for (String file : SampleJob.EXTENSIONS) {
      String text = job.read(file).toLowerCase(Locale.ROOT).replaceAll(" +", "\t");
      job.write(file, "\u00ef\u00bb\u00bf" + text.replace("\n", " \r\n\r\n"));
    }
    job.replace("prm", "-\\s+cutnb", "-\r\ncutnb");

    job.assertLoadsAs(clean);
  }

  @Test
  void numericTypesAreResolvedThroughMassRecords() {
    Simulation named = job.load();

    job.replace("psf", " CT3 ", " 1 ").addParameters("ATOMS\nMASS 1 HX 1.008\nEND\n");

    job.assertLoadsAs(named);
  }

  @Test
  void aDihedralListedOnceForEachCosineCountsOnce() {
    Simulation once = job.load();

    job.replace("psf", "32( !NPHI.*\n)(.{32})", "33$1$2\n$2");

    job.assertLoadsAs(once);
  }

  @Test
  void atomsWithoutASegmentKeepTheirColumns() {
    double[] charges = job.load().system().atoms().charge();

    job.replace("psf", " WAT ", "     ");

    assertThat(job.load().system().atoms().charge()).isEqualTo(charges);
  }

  @Test
  void hydrogensFollowTheirHeavyAtomAndNotEachOther() {
    assertThat(job.load().system().groupLeader())
        .startsWith(0, 0, 0, 0, 4, 5, 6, 6)
        .endsWith(34, 34, 34, 37, 38);
  }

  @ParameterizedTest
  @CsvSource({"none, 0, 0", "1-2, 30, 0", "1-3, 66, 0", "1-4, 98, 0", "scaled1-4, 98, 32"})
  void thePolicyDecidesWhichPairsAreLeftOut(String policy, int excluded, int scaled) {
    ExclusionList exclusions = job.load("exclude=" + policy).system().exclusions();

    assertThat(exclusions.partners()).hasSize(2 * excluded);
    assertThat(exclusions.scaledPairs()).hasSize(2 * scaled);
  }

  @Test
  void explicitExclusionsAreAddedAndNeverScaled() {
    job.replace("psf", "0 !NNB[0\\s]*", "2 !NNB\n39 8\n" + "2 ".repeat(39) + "\n");

    ExclusionList exclusions = job.load().system().exclusions();

    assertThat(partners(exclusions, 0)).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 38);
    assertThat(partners(exclusions, 38)).containsExactly(0);
    assertThat(exclusions.scaledPairs()).startsWith(0, 8, 1);
  }

  @Test
  void inARingTheShortestPathDecides() {
    job.replace("psf", "36( !NBOND.*\n)", "37$1 1 12\n");

    int[] scaled = job.load().system().exclusions().scaledPairs();

    assertThat(
            IntStream.range(0, scaled.length / 2).map(i -> 100 * scaled[2 * i] + scaled[2 * i + 1]))
        .doesNotHaveDuplicates()
        .contains(9)
        .doesNotContain(8);
  }

  private static int[] partners(ExclusionList exclusions, int atom) {
    return Arrays.copyOfRange(
        exclusions.partners(), exclusions.start()[atom], exclusions.start()[atom + 1]);
  }
}
