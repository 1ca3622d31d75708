package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What temperature coupling, stochastic rescaling and the removal of momentum do to a run. */
class IntegratorStagesTest {
  private static StageConditions under(Thermostat thermostat) {
    return new StageConditions(thermostat, null, null, 1, false, 1, null);
  }

  @Test
  void stochasticRescalingActsOnceAtEachMultipleHoweverTheRunIsCut() {
    SampleSimulation sample = SampleSimulation.of("outputEnergies=1");
    StageConditions bath = under(new Thermostat.StochasticRescale(4, 3000, 0.01));

    SampleSimulation.Result whole = sample.run(new ScriptStage.Run(12, bath));
    SampleSimulation.Result cut =
        sample.run(
            new ScriptStage.Run(4, bath),
            new ScriptStage.Run(0, bath),
            new ScriptStage.Run(3, bath),
            new ScriptStage.Run(5, bath));

    assertThat(cut.end().velocities()).isEqualTo(whole.end().velocities());
    for (int step = 0; step < 12; step++) {
      double heat = whole.lines().get(step + 1).total() - whole.lines().get(step).total();
      assertThat(heat > 5).as("heated after step %d", step).isEqualTo(step == 4 || step == 8);
    }
  }

  @Test
  void thePistonMovesAlikeHoweverTheRunIsCut() {
    SampleSimulation sample =
        SampleSimulation.of(
            SampleSimulation.SKEWED_CELL, SampleSimulation.PME, "fullElectFrequency=5");
    PistonSettings piston =
        new PistonSettings(1, 0, 50, 50, 300, PistonSettings.Coupling.FLEXIBLE, false);
    StageConditions npt =
        new StageConditions(new Thermostat.None(), null, piston, 1, false, 1, null);

    SampleSimulation.Result whole = sample.run(new ScriptStage.Run(12, npt));
    SampleSimulation.Result cut =
        sample.run(
            new ScriptStage.Run(2, npt), new ScriptStage.Run(3, npt), new ScriptStage.Run(7, npt));

    assertThat(whole.end().cell().volume()).isNotEqualTo(whole.first().volume());
    assertThat(cut.end().strainRate()).isEqualTo(whole.end().strainRate());
    assertThat(cut.end().positions()).isEqualTo(whole.end().positions());
  }

  @Test
  void temperatureCouplingScalesEachAtomByItsOwnCoefficient() {
    SampleSimulation sample = SampleSimulation.of();
    double[] coupling = new double[sample.system().atoms().count()];
    Arrays.setAll(coupling, atom -> 40 * (atom % 3));

    SampleSimulation.Result plain = sample.run(new ScriptStage.Run(1, SampleSimulation.PLAIN));
    SampleSimulation.Result coupled =
        sample.run(new ScriptStage.Run(1, under(new Thermostat.WeakCoupling(500, coupling))));

    double error = 500 / plain.first().temperature() - 1;
    double[] expected = plain.end().positions().clone();
    for (int i = 0; i < expected.length; i++) {
      expected[i] +=
          0.5 * sample.simulation().velocities()[i] * Math.expm1(error * 0.0005 * coupling[i / 3]);
    }
    assertThat(coupled.end().positions()).containsExactly(expected, within(1e-12));
  }

  @Test
  void temperatureCouplingWithLangevinTakesTheFrictionAsItsCoefficients() {
    SampleSimulation sample =
        SampleSimulation.of(
            "langevin=on", "langevinTemp=0", "langevinDamping=80", "tCouple=on", "tCoupleTemp=500");
    SampleSimulation.Result plain = sample.run(new ScriptStage.Run(1, SampleSimulation.PLAIN));

    SampleSimulation.Result both =
        sample.run(
            new ScriptStage.Run(
                1, ((ScriptStage.Run) sample.simulation().stages().get(0)).conditions()));

    // The friction gives the centre of mass its three degrees of freedom back.
    double kelvin = plain.first().temperature() * 114 / 117;
    double change = Math.expm1((500 / kelvin - 1) * 0.04 - 0.04);
    double[] expected = plain.end().positions().clone();
    Arrays.setAll(expected, i -> expected[i] + 0.5 * change * sample.simulation().velocities()[i]);
    assertThat(both.end().positions()).containsExactly(expected, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"no, 1", "no, 2", "yes, 2"})
  void zeroMomentumHoldsTheCentreOfMass(String alternative, int every) {
    List<String> moving =
        List.of(
            "COMmotion=yes",
            "rigidBonds=all",
            "fullElectFrequency=" + every,
            "zeroMomentumAlt=" + alternative);
    ScriptStage.Run run = new ScriptStage.Run(20, SampleSimulation.PLAIN);
    SampleSimulation free =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, SampleSimulation.PME, moving);
    double[] start = free.evaluate().end().positions();
    double[] drifted = free.run(run).end().positions();

    double[] held =
        SampleSimulation.of(
                SampleSimulation.SKEWED_CELL, SampleSimulation.PME, moving, "zeroMomentum=yes")
            .run(run)
            .end()
            .positions();

    double[] mass = free.system().atoms().mass();
    double[] drift = centreShift(mass, start, drifted);
    assertThat(VectorMath.norm(drift)).isGreaterThan(1e-3);
    assertThat(VectorMath.norm(centreShift(mass, start, held))).isLessThan(1e-7);
    // Taking the same velocity from every atom changes nothing but the frame.
    double mostOff = 0;
    for (int i = 0; i < held.length; i++) {
      mostOff = Math.max(mostOff, Math.abs(drifted[i] - drift[i % 3] - held[i]));
    }
    assertThat(mostOff > 1e-3).isEqualTo(alternative.equals("yes"));
  }

  private static double[] centreShift(double[] mass, double[] from, double[] to) {
    double[] shift = new double[3];
    for (int i = 0; i < from.length; i++) {
      shift[i % 3] += mass[i / 3] * (to[i] - from[i]);
    }
    return VectorMath.scaled(shift, 1 / Arrays.stream(mass).sum());
  }
}
