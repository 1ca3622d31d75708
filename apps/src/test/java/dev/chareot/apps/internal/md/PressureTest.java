package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.Stage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the pressure follows NAMD's way of measuring it. */
class PressureTest {
  @Test
  void atomsAtRestPressWithTheVelocitiesOfHalfAStepAway() {
    Trial trial = Trial.of(Trial.SKEWED_CELL, "temperature=0", "timestep=2");
    Trial.Result run = trial.evaluate();
    StepEnergies still = trial.run(new Stage.Minimize(0, Trial.PLAIN)).first();
    double[] forces = run.firstForces().get(0);
    double[] mass = trial.system().atoms().mass();
    double twiceKinetic =
        IntStream.range(0, forces.length)
            .mapToDouble(i -> 4.184e-4 * forces[i] * forces[i] / mass[i / 3])
            .sum();

    assertThat(run.first().pressure() - still.pressure())
        .isCloseTo(6.95e4 * twiceKinetic / (3 * still.volume()), within(1e-4));
  }

  @Test
  void aMinimizationFitsRigidBondsAsARunDoesAndLeavesOutTheirForces() {
    Trial rigid = Trial.of(Trial.SKEWED_CELL, Trial.PME, "rigidBonds=all");
    Trial.Result fitted = rigid.run(new Stage.Minimize(0, Trial.PLAIN));
    StepEnergies flexible =
        Trial.of(Trial.SKEWED_CELL, Trial.PME)
            .at(fitted.end().positions())
            .run(new Stage.Minimize(0, Trial.PLAIN))
            .first();

    assertThat(fitted.end().positions()).containsExactly(rigid.evaluate().end().positions());
    assertThat(fitted.first().pressure()).isCloseTo(flexible.pressure(), within(0.01));
    assertThat(fitted.first().groupPressure()).isCloseTo(flexible.groupPressure(), within(0.01));
  }

  @Test
  void aMinimizationTakesNonbondedForcesWithinGroupsOutTwiceAsNamdDoes() {
    Trial whole = Trial.of(Trial.SKEWED_CELL, Trial.PME, "temperature=0", "timestep=0.001");
    Trial unbonded = whole.with(List.of(), whole.system().cell(), whole.system().anchors());
    StepEnergies run = unbonded.evaluate().first();
    StepEnergies still = unbonded.run(new Stage.Minimize(0, Trial.PLAIN)).first();
    double once = run.pressure() - run.groupPressure();

    assertThat(Math.abs(once)).isGreaterThan(1);
    assertThat(still.pressure() - still.groupPressure()).isCloseTo(2 * once, within(0.01));
  }

  @ParameterizedTest
  @ValueSource(strings = {"splitPatch=position", "exclude=1-2"})
  void withoutHydrogenGroupsBothPressuresAreTheSame(String setting) {
    StepEnergies line = Trial.of(Trial.SKEWED_CELL, setting).evaluate().first();

    assertThat(line.groupPressure()).isEqualTo(line.pressure());
  }
}
