package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.ScriptStage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the pressure follows NAMD's way of measuring it. */
class PressureTest {
  @Test
  void atomsAtRestPressWithTheVelocitiesOfHalfAStepAway() {
    SampleSimulation sample =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, "temperature=0", "timestep=2");
    SampleSimulation.Result run = sample.evaluate();
    StepEnergies still = sample.run(new ScriptStage.Minimize(0, SampleSimulation.PLAIN)).first();
    double[] forces = run.firstForces().get(0);
    double[] mass = sample.system().atoms().mass();
    double twiceKinetic =
        IntStream.range(0, forces.length)
            .mapToDouble(i -> 4.184e-4 * forces[i] * forces[i] / mass[i / 3])
            .sum();

    assertThat(run.first().pressure() - still.pressure())
        .isCloseTo(6.95e4 * twiceKinetic / (3 * still.volume()), within(1e-4));
  }

  @Test
  void aMinimizationFitsRigidBondsAsARunDoesAndLeavesOutTheirForces() {
    SampleSimulation rigid =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, SampleSimulation.PME, "rigidBonds=all");
    SampleSimulation.Result fitted = rigid.run(new ScriptStage.Minimize(0, SampleSimulation.PLAIN));
    StepEnergies flexible =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, SampleSimulation.PME)
            .at(fitted.end().positions())
            .run(new ScriptStage.Minimize(0, SampleSimulation.PLAIN))
            .first();

    assertThat(fitted.end().positions()).containsExactly(rigid.evaluate().end().positions());
    assertThat(fitted.first().pressure()).isCloseTo(flexible.pressure(), within(0.01));
    assertThat(fitted.first().groupPressure()).isCloseTo(flexible.groupPressure(), within(0.01));
  }

  @Test
  void aMinimizationTakesNonbondedForcesWithinGroupsOutTwiceAsNamdDoes() {
    SampleSimulation whole =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL, SampleSimulation.PME, "temperature=0", "timestep=0.001");
    SampleSimulation unbonded =
        whole.with(List.of(), whole.system().cell(), whole.system().externalConstraints());
    StepEnergies run = unbonded.evaluate().first();
    StepEnergies still = unbonded.run(new ScriptStage.Minimize(0, SampleSimulation.PLAIN)).first();
    double once = run.pressure() - run.groupPressure();

    assertThat(Math.abs(once)).isGreaterThan(1);
    assertThat(still.pressure() - still.groupPressure()).isCloseTo(2 * once, within(0.01));
  }

  @ParameterizedTest
  @ValueSource(strings = {"splitPatch=position", "exclude=1-2"})
  void withoutHydrogenGroupsBothPressuresAreTheSame(String setting) {
    StepEnergies line =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, setting).evaluate().first();

    assertThat(line.groupPressure()).isEqualTo(line.pressure());
  }
}
