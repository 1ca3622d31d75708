package dev.chareot.apps.internal.md.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.system.AtomProperties;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BuiltInJobTest {
  private static final List<String> WARNINGS = new ArrayList<>();
  private static final Simulation SLAB =
      SimulationLoader.builtIn(List.of(), OptionalInt.empty(), 1, WARNINGS::add);
  private static final CellLattice LATTICE = new CellLattice(SLAB.system().cell());
  private static final AtomProperties ATOMS = SLAB.system().atoms();

  @Test
  void itIsNeutralSaltWaterBetweenVacuum() {
    assertThat(WARNINGS).isEmpty();
    assertThat(ATOMS.count()).isBetween(8_500, 9_500);
    assertThat(Arrays.stream(ATOMS.charge()).sum()).isCloseTo(0, within(1e-9));
    assertThat(ATOMS.charge()).contains(1, -1);
    assertThat(SLAB.system().lennardJones().nbfix()).contains(true);
    assertThat(IntStream.range(0, ATOMS.count()).mapToDouble(atom -> position(atom, 2)))
        .allMatch(z -> Math.abs(z) < SLAB.system().cell().length()[2] / 4);
  }

  @Test
  void itStartsAtRoomTemperature() {
    double twiceKinetic = 0;
    for (int at = 0; at < 3 * ATOMS.count(); at++) {
      twiceKinetic +=
          ATOMS.mass()[at / 3]
              * Math.pow(SLAB.velocities()[at], 2)
              / PhysicalConstants.KCAL_PER_MOL;
    }

    assertThat(twiceKinetic / (3 * ATOMS.count() * PhysicalConstants.BOLTZMANN))
        .isCloseTo(300, within(10.0));
  }

  @Test
  void nearlyEveryHydrogenPointsAtAnOxygenAndNoMoleculesClash() {
    int[] leader = SLAB.system().groupLeader();
    int hydrogenBonds = 0;
    double closestSquared = Double.POSITIVE_INFINITY;
    for (int first = 0; first < ATOMS.count(); first++) {
      for (int second = 0; second < leader[first]; second++) {
        double squared = distanceSquared(first, second);
        closestSquared = Math.min(closestSquared, squared);
        if (squared < 2.2 * 2.2 && (leader[first] == first) != (leader[second] == second)) {
          hydrogenBonds++;
        }
      }
    }

    assertThat(Math.sqrt(closestSquared)).isGreaterThan(1.3);
    assertThat(hydrogenBonds).isGreaterThan((int) (0.9 * ATOMS.count() * 2 / 3));
  }

  @Test
  void overridesApplyToItToo() {
    Simulation changed =
        SimulationLoader.builtIn(List.of("cutoff=11"), OptionalInt.of(5), 1, WARNINGS::add);

    assertThat(changed.nonbonded().cutoff()).isEqualTo(11);
    assertThat(changed.lastStep()).isEqualTo(5);
    assertThat(changed.positions()).isEqualTo(SLAB.positions());
  }

  private static double position(int atom, int axis) {
    return SLAB.positions()[3 * atom + axis];
  }

  private static double distanceSquared(int first, int second) {
    double[] way = new double[3];
    LATTICE.minimumImage(SLAB.positions(), 3 * first, SLAB.positions(), 3 * second, way);
    return VectorMath.dot(way, way);
  }
}
