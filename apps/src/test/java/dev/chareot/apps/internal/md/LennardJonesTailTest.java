package dev.chareot.apps.internal.md;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.chareot.apps.internal.md.nonbonded.VdwSwitching;
import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the tail correction to a numerical integral of what the pair potential leaves out. */
class LennardJonesTailTest {
  /** It divides the switching distance and the cutoff. */
  private static final double SHELL = 0.002;

  private static final int SHELLS = 200_000;

  @ParameterizedTest
  @ValueSource(strings = {"switching=on", "switching=off", "vdwForceSwitching=on"})
  void theEnergyAndBothPressuresGainWhatIsLeftOut(String form) {
    SampleSimulation sample = SampleSimulation.of(SampleSimulation.SKEWED_CELL, form);
    StepEnergies plain = sample.evaluate().first();

    StepEnergies corrected =
        SampleSimulation.of(SampleSimulation.SKEWED_CELL, form, "LJcorrection=yes")
            .evaluate()
            .first();

    int[] type = sample.system().atoms().type();
    LennardJonesTable table = sample.system().lennardJones();
    double a = 0;
    double b = 0;
    for (int first = 0; first < type.length; first++) {
      for (int second = 0; second < first; second++) {
        int pair = table.pair(type[first], type[second]);
        a += table.depth()[pair] * Math.pow(table.rmin()[pair], 12);
        b += 2 * table.depth()[pair] * Math.pow(table.rmin()[pair], 6);
      }
    }
    double[] missing = integrate(sample.simulation().nonbonded(), a, b);
    // NAMD counts N² / 2 pairs.
    double perVolume = type.length / (type.length - 1.0) / plain.volume();
    double bar = 6.95e4 * perVolume * missing[1] / (3 * plain.volume());
    assertThat(corrected.vdw() - plain.vdw())
        .isCloseTo(perVolume * missing[0], withinPercentage(0.002));
    assertThat(corrected.pressure() - plain.pressure()).isCloseTo(bar, withinPercentage(0.002));
    assertThat(corrected.groupPressure() - plain.groupPressure())
        .isCloseTo(bar, withinPercentage(0.002));
  }

  /**
   * OpenMM averages over the N (N + 1) / 2 pairs that include each atom with itself. The two
   * corrections together say what those pairs add.
   */
  @Test
  void theTwoWaysOfCountingPairsGiveOpenMmsCorrection() {
    List<String> cell =
        List.of("cellBasisVector1=45 0 0", "cellBasisVector2=0 24 0", "cellBasisVector3=0 0 24");
    double plain = SampleSimulation.of(cell).evaluate().first().vdw();

    double mean = SampleSimulation.of(cell, "LJcorrection=on").evaluate().first().vdw() - plain;
    double all = SampleSimulation.of(cell, "LJcorrectionAlt=on").evaluate().first().vdw() - plain;

    assertThat((2 * all - mean * 38 / 39) * 39 / 40).isCloseTo(-0.0590014, within(1e-6));
  }

  /** The integrals over space of the missing energy, and of distance times the missing force. */
  private static double[] integrate(NonbondedSettings settings, double a, double b) {
    VdwSwitching switching = VdwSwitching.of(settings);
    PotentialEnergies kept = new PotentialEnergies();
    double[] sums = new double[2];
    for (int shell = 0; shell < SHELLS; shell++) {
      double r = (shell + 0.5) * SHELL;
      // Nearer than 2 Å a switch leaves out a constant at most, and rounding would hide it.
      double at = Math.max(r, 2);
      double inverse6 = Math.pow(at, -6);
      kept.clear();
      double keptVirial =
          r < settings.cutoff() ? at * at * switching.evaluate(at * at, 1 / at, a, b, kept) : 0;
      double volume = 4 * Math.PI * r * r * SHELL;
      sums[0] += volume * ((a * inverse6 - b) * inverse6 - kept.get(EnergyTerm.VDW));
      sums[1] += volume * ((12 * a * inverse6 - 6 * b) * inverse6 - keptVirial);
    }
    return sums;
  }
}
