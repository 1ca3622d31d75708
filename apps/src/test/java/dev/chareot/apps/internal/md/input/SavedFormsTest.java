package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.system.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PDB and XSC files as other programs and people leave them. */
class SavedFormsTest extends WithSampleJob {
  private static final int ATOMS = 39;

  @ParameterizedTest
  @ValueSource(strings = {"", "                  PEP", "\t", "\tPEP"})
  void aBlankOccupancyIsOneAndABlankTemperatureFactorZero(String ending) {
    job.replace("pdb", "(?m)  1.00  0.00.*$", ending).configure("fixedAtoms on");

    assertThat(job.load("fixedAtomsCol=O").system().externalConstraints().fixedAtoms())
        .hasSize(ATOMS);
    assertThat(job.load("fixedAtomsCol=B").system().externalConstraints().fixedAtoms()).isEmpty();
  }

  @Test
  void filesThatWereJoinedKeepTheEndBetweenThem() {
    Simulation plain = job.load();
    job.replace("pdb", "ATOM     20", "END\nATOM     20").assertLoadsAs(plain);
  }

  @Test
  void anExtendedSystemMayHaveATitleAndValuesThatRunOn() {
    job.write("xsc", "#$LABELS step a_x a_y a_z o_x o_y o_z\n0 30 0 0 1 2 3\n");
    Simulation plain = job.configure("extendedSystem sample.xsc").load();

    job.replace("xsc", " 1 2", "\n1 2").replace("xsc", "^", "my cell\n").assertLoadsAs(plain);
  }
}
