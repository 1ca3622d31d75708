package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.Thermostat;

/**
 * Stochastic velocity rescaling (Bussi, Donadio and Parrinello, 2007, equation A7), which gives the
 * kinetic energy its canonical distribution.
 */
record StochasticRescalingStage(Thermostat.StochasticRescale bath) implements IntegratorStage {
  @Override
  public boolean needsTotals(StageStep stageStep) {
    // At step 0 no interval has passed yet.
    return stageStep.step() > 0 && stageStep.leavesMultipleOf(bath.every());
  }

  @Override
  public double[] decide(SystemTotals totals) {
    if (totals.kelvin() == 0) {
      return new double[] {1};
    }
    DynamicsSettings settings = totals.dynamics().settings();
    CounterBasedRandom random =
        new CounterBasedRandom(
            settings.seed(), CounterBasedRandom.Purpose.RESCALING, totals.step());
    double intervalPs = bath.every() * settings.timestepFs() * PhysicalConstants.PS_PER_FS;
    double kept = StrictMath.exp(-intervalPs / bath.periodPs());
    double share = (1 - kept) * bath.kelvin() / (totals.kelvin() * totals.freedom());
    // The noise has one component along the velocities, and all the others across them.
    double along = Math.sqrt(kept) + Math.sqrt(share) * random.nextGaussian();
    double across = share * random.nextChiSquared(totals.freedom() - 1);
    return new double[] {Math.sqrt(along * along + across)};
  }

  @Override
  public void apply(PatchAtoms patch, double[] decision) {
    ThermalVelocities.scale(patch, decision[0]);
  }
}
