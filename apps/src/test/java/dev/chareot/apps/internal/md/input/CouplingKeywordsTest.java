package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keywords of the thermostats, the momentum, the tail correction and the surface tension. */
class CouplingKeywordsTest extends WithSampleJob {
  private static final String CELL =
      "cellBasisVector1 24 0 0\ncellBasisVector2 0 24 0\ncellBasisVector3 0 0 24\n";
  private static final String PME = CELL + "PME on\nPMEGridSpacing 1\n";
  private static final String STOCHASTIC =
      "stochRescale on\nstochRescaleTemp 300\nstochRescalePeriod 2\n";
  private static final String PISTON =
      "langevinPiston on\nlangevinPistonTarget 1\nlangevinPistonPeriod 100\nlangevinPistonDecay 50\nlangevinPistonTemp 300\n";

  private List<StageConditions> conditions(String... overrides) {
    return job.load(overrides).stages().stream()
        .map(stage -> ((ScriptStage.Run) stage).conditions())
        .toList();
  }

  @Test
  void stochasticRescalingActsOnceACycleAndAScriptMayChangeItsTemperature() {
    job.configure(STOCHASTIC + "run 10\nstochRescaleTemp 350\nrun 10\nstochRescale off\nrun 10");

    assertThat(conditions())
        .extracting(StageConditions::thermostat)
        .containsExactly(
            new Thermostat.StochasticRescale(10, 300, 2),
            new Thermostat.StochasticRescale(10, 350, 2),
            new Thermostat.None());
    assertThat(conditions("stochRescaleFreq=3").get(0).thermostat())
        .isEqualTo(new Thermostat.StochasticRescale(3, 300, 2));
  }

  @Test
  void temperatureCouplingReadsTheOccupancyUnlessToldOtherwise() {
    job.configure("tCouple on\ntCoupleTemp 310\nreassignFreq 10");

    assertThat(((Thermostat.WeakCoupling) conditions().get(0).thermostat()).couplingPerPs())
        .containsOnly(1);
    assertThat(
            ((Thermostat.WeakCoupling) conditions("tCoupleCol=B").get(0).thermostat())
                .couplingPerPs())
        .containsOnly(0);
  }

  @ParameterizedTest
  @CsvSource({
    "langevin on, stochRescale and langevin cannot both be on",
    "tCouple on, stochRescale and tCouple cannot both be on",
    "rescaleFreq 5, rescaleFreq and stochRescale cannot both be on",
    "reassignFreq 5, reassignFreq and stochRescale cannot both be on",
    "stochRescaleFreq 0, stochRescaleFreq",
    "run 10;stochRescalePeriod 1, stochRescalePeriod cannot be set after",
    "LJcorrection yes, LJcorrection needs a cell",
    "LJcorrectionAlt yes, LJcorrectionAlt needs a cell",
    "LJcorrection yes;LJcorrectionAlt yes, and LJcorrection cannot both be on"
  })
  void whatNamdRefusesIsRefused(String lines, String message) {
    job.configure(STOCHASTIC + lines).assertRefused(message);
  }

  @Test
  void zeroMomentumNeedsPmeToActAndFreeAtomsToRun() {
    job.configure(PME + "zeroMomentum yes\nfixedAtoms on\nfixedAtomsForces on\nminimize 10");

    assertThat(job.load().dynamics().momentumRemoval()).isEqualTo(MomentumRemoval.EQUAL_VELOCITY);
    assertThat(job.load("PME=off").dynamics().momentumRemoval()).isEqualTo(MomentumRemoval.NONE);
    assertThat(job.warnings).anyMatch(warning -> warning.contains("no effect without PME"));
    job.configure("run 10").assertRefused("zeroMomentum and fixedAtoms cannot both be on");
  }

  @Test
  void aSurfaceTensionMayChangeAndNeedsAFreeArea() {
    job.configure(CELL + PISTON + "surfaceTensionTarget 20").assertRefused("needs useFlexibleCell");
    job.configure("useFlexibleCell on\nrun 10\nsurfaceTensionTarget -5\nrun 10");

    assertThat(conditions())
        .extracting(now -> now.piston().surfaceTension())
        .containsExactly(20.0, -5.0);
    job.configure("useConstantArea on\nrun 10")
        .assertRefused("cannot be combined with useConstantArea");
  }
}
