package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.Runs;
import dev.chareot.apps.internal.md.input.tcl.NeedsTcl;
import dev.chareot.apps.internal.md.output.StepEnergies;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs whose right energies come from another program. */
@NeedsTcl
class FaultsSharedTest {
  @ParameterizedTest
  @CsvSource({
    "fixed-atoms, 0.3248, -13.8129, 0, -6.8697",
    "fixed-pressure, 0, 0, 0, 0",
    "minimize-rigid, 1.2453, 28.2442, 0, 58.8307",
    "blank-columns, 1.3351, 28.0883, 0.75, 59.5159",
    "dihedral-repeated, 0, 0, 0, 1",
    "lone-pair, 0, -1.3536, 0, -1.3536"
  })
  void theFirstStepHasItsRightEnergies(
      String name, double bond, double elect, double boundary, double potential) {
    String config = SharedData.md("../faults/md/" + name + ".namd").toString();

    StepEnergies line =
        Runs.run(MdRun.on("torus:1", 1, "none").steps(0), new MolecularDynamics(), config)
            .result()
            .energies()
            .get(0);

    assertThat(new double[] {line.bond(), line.elect(), line.boundary(), line.potential()})
        .containsExactly(new double[] {bond, elect, boundary, potential}, within(0.01));
  }
}
