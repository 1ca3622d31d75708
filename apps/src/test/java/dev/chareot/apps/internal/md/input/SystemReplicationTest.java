package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.bonded.BondedReference;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.BadInputException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SystemReplicationTest extends WithSampleJob {
  private static final List<String> CELL =
      List.of(
          "cellBasisVector1=20 0 0",
          "cellBasisVector2=0 22 0",
          "cellBasisVector3=0 0 24",
          "PME=on",
          "PMEGridSpacing=1");

  private Simulation load(String copies, List<String> overrides) {
    JobOverrides jobOverrides =
        new JobOverrides(overrides, OptionalInt.empty(), 1, SystemReplication.parse(copies), null);
    return SimulationLoader.load(job.path("namd"), jobOverrides, job.warnings::add).simulation();
  }

  @Test
  void copiesHaveTheEnergyOfOneEachEvenIfMoleculesAreSplitByTheCell() {
    double[] split = load("1x1x1", CELL).positions();
    for (int atom = 0; atom < split.length / 3; atom += 2) {
      split[3 * atom] += 20;
      split[3 * atom + 2] -= 48;
    }
    job.writeVectors("coor", split, ByteOrder.LITTLE_ENDIAN)
        .configure("binCoordinates sample.coor");

    PotentialEnergies one = BondedReference.of(load("1x1x1", CELL)).energies();
    PotentialEnergies six = BondedReference.of(load("2x1x3", CELL)).energies();

    for (EnergyTerm term :
        List.of(EnergyTerm.BOND, EnergyTerm.ANGLE, EnergyTerm.DIHEDRAL, EnergyTerm.IMPROPER)) {
      assertThat(six.get(term)).isNotZero().isCloseTo(6 * one.get(term), within(1e-6));
    }
  }

  @Test
  void theCellAndThePmeGridGrowAndEachCopyHasItsOwnVelocities() {
    Simulation simulation = load("2x1x3", CELL);

    assertThat(simulation.system().cell().length()).containsExactly(40, 22, 72);
    assertThat(simulation.system().cell().origin()).containsExactly(10, 0, 24);
    assertThat(simulation.nonbonded().pme().grid()).containsExactly(40, 24, 72);
    assertThat(simulation.velocities()).hasSize(3 * 39 * 6).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "2x2, three counts",
    "0x1x1, must be from 1",
    "1x2x1, not periodic along cellBasisVector2",
    "999x999x999, limit",
    "9000000x1x1, limit"
  })
  void aBadRequestIsRefused(String copies, String cause) {
    assertThatThrownBy(() -> load(copies, CELL.subList(0, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("--replicate " + copies, cause);
  }
}
