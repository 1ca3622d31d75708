package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.LonePairSample;
import dev.chareot.apps.internal.md.constraints.RigidGroups;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the lone pairs of {@link LonePairSample} are read. */
class LonePairInputTest extends WithSampleJob {
  private static final String CELL =
      "cellBasisVector1 24 0 0\ncellBasisVector2 0 24 0\ncellBasisVector3 0 0 24";

  @BeforeEach
  void addTheLonePairs() throws IOException {
    LonePairSample.addTo(job.path("namd").getParent());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "1-2", "1-3", "1-4", "scaled1-4"})
  void aLonePairHasTheExclusionsOfItsParent(String policy) {
    MolecularSystem system = job.load("exclude=" + policy).system();
    for (int site : system.lonePairs().sites()) {
      int parent = system.lonePairs().parentOf(site);
      assertThat(system.exclusions().find(site, parent)).isNotNegative();
      for (int other = 0; other < system.atoms().count(); other++) {
        if (other != site && other != parent) {
          assertThat(kind(system, site, other))
              .isEqualTo(kind(system, parent, other))
              .isEqualTo(kind(system, other, site));
        }
      }
    }
  }

  private static String kind(MolecularSystem system, int atom, int other) {
    int[] scaled = system.exclusions().scaledPairs();
    if (IntStream.range(0, scaled.length)
        .anyMatch(at -> scaled[at] == atom && scaled[at ^ 1] == other)) {
      return "scaled";
    }
    return system.exclusions().find(atom, other) < 0 ? "whole" : "excluded";
  }

  @Test
  void aHostInAnotherImageLeavesItWhereItWasAndJoinsTheNextCopy() {
    double[] place = VectorMath.at(job.configure(CELL).load().positions(), 39);
    job.replace("pdb", "  -2.290", "  21.710");
    JobOverrides twice =
        new JobOverrides(List.of(), OptionalInt.empty(), 1, SystemReplication.parse("2x1x1"), null);

    Simulation copies =
        SimulationLoader.load(job.path("namd"), twice, job.warnings::add).simulation();

    assertThat(VectorMath.at(copies.positions(), 39)).containsExactly(place, within(1e-9));
    assertThat(copies.system().lonePairs().entry(0).atoms()).containsExactly(39, 5, 48, 48);
    assertThat(copies.system().lonePairs().entry(5).atoms()).containsExactly(83, 49, 4, 4);
  }

  @Test
  void lineEndsTabsLetterCaseAndBlankLinesMakeNoDifference() {
    Simulation clean = job.load();
    job.replace("psf", " +F +(.*)", "\tf\t$1\n")
        .replace("psf", "NUMLP", "numlp")
        .replace("psf", "\n", "\r\n")
        .assertLoadsAs(clean);
  }

  @Test
  void aLonePairIsFixedOnlyWithAllItsHosts() {
    job.replace("pdb", "(ATOM +(5|6|13|40|41) .*1.00)  0.00", "$1  1.00");
    assertThat(
            job.load("fixedAtoms=on", "fixedAtomsCol=B")
                .system()
                .externalConstraints()
                .fixedAtoms())
        .containsExactly(4, 5, 12, 39);
  }

  @Test
  void fourSiteWaterNeedsNoListOfHosts() {
    job.replace("psf", "SOD +1.000000 +22.9898", "LP -1.0 0.0")
        .assertRefused("line 44: ", "waterModel tip4");

    Simulation water = job.load("waterModel=tip4", "rigidBonds=water");

    assertThat(water.system().lonePairs().entry(0).atoms()).containsExactly(37, 34, 35, 36);
    assertThat(VectorMath.at(water.positions(), 37))
        .containsExactly(VectorMath.at(water.positions(), 43), within(1e-12));
    RigidGroups rigid = RigidGroups.find(water.system(), water.dynamics().rigidBonds());
    assertThat(rigid.count(new BitSet())).isEqualTo(3 * 6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          psf  | 2( +5 +F)       | 4$1               | number of hosts must be from 2 to 3
          psf  | 5( +F)          | 6$1               | expected place 5
          psf  | 5 +F            | 5 T               | weighted hosts
          psf  | 44( +35)        | 38$1              | atom 38 has mass
          psf  | 44( +35)        | 40$1              | atom 40, or one of its hosts, is listed twice
          psf  | 44 +35 +36      | 44 36 35          | the first be a heavy atom
          psf  | 44 +35 +36      | 44 35 41          | must have mass
          psf  | 44 +35          | 44 45             | must be from 1 to 44
          psf  | 44 +35          | 44                | announces 19 numbers, but 18 follow
          pdb  | -2.226.{16}     | -2.290   0.275   0.309 | atom 40 (LPS LPS 1 LP1) cannot be placed
          pdb  | -2.226          | 12.226            | span over 10 Å
          namd | seed +7         | lonePairs off     | lonePairs is off, but
          namd | seed +7         | waterModel swm4   | must be tip3 or tip4
          """)
  void aBadLonePairIsRefusedWithItsPlace(
      String file, String pattern, String replacement, String cause) {
    job.replace(file, pattern, replacement).assertRefused(", line ", cause);
  }
}
