package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.system.Simulation;
import org.junit.jupiter.api.Test;

class CutOffParametersTest extends WithSampleJob {
  private static final String OVERRIDES =
      """
      BONDS
      CT3 HA 300 1.1
      DIHEDRALS
      HA CT3 NH1 C 0.3 3 0
      HA CT3 NH1 C 0.2 2 0
      NONBONDED
      SOD 0 -0.05 1.4
      NBFIX
      SOD OT -0.1 3.2
      END
      """;

  @Test
  void theOnlyFileIsRefusedWhereverItIsCut() {
    assertEveryCutIsRefused("prm", "sample.prm");
  }

  @Test
  void aFileThatOverridesAnotherIsRefusedWhereverItIsCut() {
    job.addParameters(OVERRIDES);
    assertEveryCutIsRefused("str", "sample.str");
  }

  @Test
  void aStreamIsRefusedBetweenItsBlocks() {
    job.addParameters("read para card\n" + OVERRIDES + "set a 1\nread para card append\n");
    job.assertRefused("sample.str, line 13", "add a line with END");
  }

  @Test
  void aFileThatTheStructureTakesNothingFromOnlyWarns() {
    Simulation plain = job.load();
    job.addParameters("BONDS\nZN SG 50 2.3\n").assertLoadsAs(plain);
    assertThat(job.warnings).singleElement().asString().contains("sample.str", "may be cut off");
  }

  @Test
  void aWholeModelOfWaterOnlyWarns() {
    Simulation plain = job.load();
    String bonds = "BONDS\nOT HT 450 0.9572\nNONBONDED\nOT 0 -0.1521 1.7682\n";
    job.addParameters(bonds).assertRefused("for type HT");

    job.write("str", bonds + "HT 0 -0.046 0.2245\nNBFIX\nPOT BR -0.1 4\n").assertLoadsAs(plain);
    assertThat(job.warnings).singleElement().asString().contains("may be cut off");
  }

  @Test
  void theWellOfAStructuresOnlyTypeOnlyWarns() {
    job.write(
        "psf",
        "PSF\n1 !NATOM\n1 G 1 AU AU AU 0.0 196.97 0\n0 !NBOND\n0 !NTHETA\n0 !NPHI\n0 !NIMPHI\n0 !NNB\n");
    job.write("pdb", "ATOM      1 AU   AU      1       0.000   0.000   0.000\n");
    job.write("prm", "NONBONDED\nAU 0 -5.29 1.4755\n").load();

    assertThat(job.warnings).singleElement().asString().contains("may be cut off");
  }

  private void assertEveryCutIsRefused(String extension, String name) {
    String whole = job.read(extension);
    int firstHeading = Math.max(0, whole.indexOf("ATOMS"));
    for (int end = whole.indexOf('\n', firstHeading);
        end < whole.indexOf("END\n");
        end = whole.indexOf('\n', end + 1)) {
      job.write(extension, whole.substring(0, end + 1)).assertRefused(name, "cut off");
    }
  }
}
