package dev.chareot.apps.internal.md.constraints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.system.RigidBondSettings;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SettleTest {
  private static final double[] INVERSE_MASS = {1 / 15.9994, 1 / 1.008, 1 / 1.008};
  private static final double LENGTH = 0.9572;
  private static final double SPAN = 1.5139;

  private final Settle settle = new Settle(1, INVERSE_MASS);
  private final Rattle rattle =
      new Rattle(new RigidBondSettings(RigidBondSettings.Scope.WATER, 1e-13, 1000), INVERSE_MASS);

  SettleTest() {
    settle.add(0, 1, 2, LENGTH, SPAN);
    rattle.add(0, 1, LENGTH);
    rattle.add(0, 2, LENGTH);
    rattle.add(1, 2, SPAN);
  }

  @Property(tries = 200, seed = "7")
  void theClosedFormGivesWhatIterationDoes(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] before = water(random);
    double[] settled = before.clone();
    Arrays.setAll(settled, i -> before[i] + random.nextDouble(-0.1, 0.1));
    double[] rattled = settled.clone();
    double[] velocities = random.doubles(9, -1, 1).toArray();
    double[] iterated = velocities.clone();

    assertThat(settle.constrainPositions(before, settled)).isEqualTo(ConstraintSolver.CONVERGED);
    assertThat(rattle.constrainPositions(before, rattled)).isEqualTo(ConstraintSolver.CONVERGED);
    settle.project(settled, velocities);
    rattle.project(rattled, iterated);

    assertThat(settled).containsExactly(rattled, within(1e-10));
    assertThat(velocities).containsExactly(iterated, within(1e-9));
  }

  @Test
  void aWaterTornApartIsReported() {
    double[] before = water(new SplittableRandom(1));
    double[] torn = before.clone();
    Arrays.setAll(torn, i -> before[i] + (i / 3 == 1 ? 20 : 0));

    assertThat(settle.constrainPositions(before, torn.clone()))
        .isNotEqualTo(ConstraintSolver.CONVERGED);
    assertThat(rattle.constrainPositions(before, torn)).isNotEqualTo(ConstraintSolver.CONVERGED);
  }

  private static double[] water(SplittableRandom random) {
    double[] across = random.doubles(3, -1, 1).toArray();
    double[] up = VectorMath.rejection(random.doubles(3, -1, 1).toArray(), across);
    double height = Math.sqrt(LENGTH * LENGTH - SPAN * SPAN / 4) / VectorMath.norm(up);
    double half = SPAN / 2 / VectorMath.norm(across);
    double[] positions = new double[9];
    Arrays.setAll(
        positions,
        i -> 5 + (i < 3 ? 0 : height * up[i % 3] + (i < 6 ? half : -half) * across[i % 3]));
    return positions;
  }
}
