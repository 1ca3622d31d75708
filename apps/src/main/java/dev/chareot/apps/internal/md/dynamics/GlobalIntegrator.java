package dev.chareot.apps.internal.md.dynamics;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import dev.chareot.apps.internal.md.system.PistonSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.StepMeasurement;
import dev.chareot.apps.internal.md.system.VectorMath;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.Upgrade;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The part of the integrator that needs sums over the whole system: the barostat, the decisions of
 * each {@link IntegratorStage}, drift removal and the minimiser. It sees every reported {@link
 * StageStep} in order.
 */
@TypeTag("md.ensemble-control")
public final class GlobalIntegrator {
  /** A barostat that changes a side of the cell by this fraction in one step has run away. */
  private static final double MAX_STRAIN = 0.02;

  @MemberTag(1)
  private final LangevinPiston piston;

  @MemberTag(2)
  private ConjugateGradientMinimizer minimizer = new ConjugateGradientMinimizer();

  @MemberTag(3)
  private DegreesOfFreedom degreesOfFreedom = new DegreesOfFreedom(1, 1);

  @MemberTag(4)
  private int stage = -1;

  @MemberTag(6)
  private double kelvinSum;

  @MemberTag(7)
  private int kelvinSamples;

  /** The measurements of one {@link StageStep}, given by its number, that the program records. */
  @TypeTag("md.step-outcome")
  public record StepResult(
      @MemberTag(1) int stageStepNumber,
      @MemberTag(2) StepMeasurement measurement,
      @MemberTag(3) PeriodicCell cell,
      @MemberTag(4) double[] strainRate) {}

  public GlobalIntegrator(double[] strainRate) {
    this.piston = new LangevinPiston(strainRate);
  }

  /**
   * Updates the piston and the mean temperature with a step's observables, and returns that step's
   * measurements.
   */
  public StepResult update(DynamicsModel dynamics, StageStep stageStep, Observables observables) {
    StepSchedule schedule = dynamics.schedule();
    if (stageStep.stage() != stage) {
      stage = stageStep.stage();
      degreesOfFreedom = DegreesOfFreedom.of(dynamics, schedule.conditions(stageStep));
      minimizer = new ConjugateGradientMinimizer();
    }
    if (schedule.samplesTemperature(stageStep)) {
      kelvinSum += degreesOfFreedom.kelvin(observables.kinetic);
      kelvinSamples++;
    }
    if (schedule.kicksPiston(stageStep) && !stageStep.first()) {
      kickPiston(dynamics, stageStep, observables);
    }
    PeriodicCell cell = dynamics.lattice().cell().scaled(observables.cellScale);
    StepMeasurement measurement =
        new StepMeasurement(
            stageStep.step(),
            observables.energies(),
            observables.boundary,
            observables.kinetic,
            degreesOfFreedom.kelvin(observables.kinetic),
            bar(observables.atomVirial, observables.energySum, cell.volume()),
            bar(observables.groupVirial, observables.energySum, cell.volume()),
            cell.volume(),
            observables.energySum.groupForce(),
            observables.loggedAppliedEnergy);
    return new StepResult(stageStep.number(), measurement, cell, piston.strainRate());
  }

  private static double bar(double[] ofPatches, EnergySum energySum, double volume) {
    double trace = 0;
    for (int axis = 0; axis < 3; axis++) {
      trace += ofPatches[axis] + energySum.virial(axis);
    }
    return volume == 0 ? 0 : PhysicalConstants.BAR * trace / (3 * volume);
  }

  /** The command for the patches, at a step for which {@link StepSchedule#needsCommand} holds. */
  public ControlCommand command(
      DynamicsModel dynamics, StageStep stageStep, Observables observables) {
    StepSchedule schedule = dynamics.schedule();
    if (schedule.minimizes(stageStep)) {
      return minimizer.next(observables, stageStep.stepsLeft());
    }
    if (schedule.stage(stageStep) instanceof ScriptStage.ReinitVelocities) {
      boolean stops = dynamics.settings().removeDrift() && observables.movingMass > 0;
      return new ControlCommand.RemoveDrift(
          VectorMath.scaled(observables.momentum, stops ? 1 / observables.movingMass : 0));
    }
    if (schedule.kicksPiston(stageStep) && !stageStep.last()) {
      startPistonInterval(dynamics, stageStep, observables);
    }
    SystemTotals totals =
        new SystemTotals(
            dynamics,
            stageStep.step(),
            observables,
            degreesOfFreedom.ofAtoms(),
            degreesOfFreedom.kelvin(observables.kinetic),
            this::takeMeanKelvin);
    List<double[]> decisions = new ArrayList<>();
    for (IntegratorStage integratorStage : schedule.integratorStages(stageStep)) {
      if (integratorStage.needsTotals(stageStep)) {
        decisions.add(integratorStage.decide(totals));
      }
    }
    return new ControlCommand.ApplyCoupling(
        decisions.toArray(new double[0][]), piston.strainRate());
  }

  private double takeMeanKelvin() {
    double mean = kelvinSum / kelvinSamples;
    kelvinSum = 0;
    kelvinSamples = 0;
    return mean;
  }

  /** Sets the piston's strain rate for the steps until the pressure is next measured. */
  private void startPistonInterval(
      DynamicsModel dynamics, StageStep stageStep, Observables observables) {
    double timestep = dynamics.settings().timestepFs();
    CounterBasedRandom random =
        new CounterBasedRandom(
            dynamics.settings().seed(), CounterBasedRandom.Purpose.PISTON, stageStep.step());
    piston.applyFriction(
        settings(dynamics, stageStep),
        particles(dynamics, stageStep),
        intervalFs(dynamics),
        random);
    kickPiston(dynamics, stageStep, observables);
    if (!Arrays.stream(piston.strainRate())
        .allMatch(rate -> Math.abs(rate) * timestep < MAX_STRAIN)) {
      throw UnstableSimulationException.runawayCell(stageStep.step());
    }
  }

  /** Gives the piston half of the pressure's impulse over its interval. */
  private void kickPiston(DynamicsModel dynamics, StageStep stageStep, Observables observables) {
    PistonSettings settings = settings(dynamics, stageStep);
    PeriodicCell cell = dynamics.lattice().cell().scaled(observables.cellScale);
    double volume = cell.volume();
    double[] ofPatches =
        dynamics.scalesGroups(stageStep) ? observables.groupVirial : observables.atomVirial;
    double[] excess = new double[3];
    Arrays.setAll(
        excess,
        axis ->
            ofPatches[axis]
                + observables.energySum.virial(axis)
                - volume * settings.targetBarAlong(axis, cell) / PhysicalConstants.BAR);
    piston.kick(settings, particles(dynamics, stageStep), excess, 0.5 * intervalFs(dynamics));
  }

  private static double intervalFs(DynamicsModel dynamics) {
    return dynamics.schedule().respa().longRangeEvery() * dynamics.settings().timestepFs();
  }

  private static PistonSettings settings(DynamicsModel dynamics, StageStep stageStep) {
    return requireNonNull(dynamics.schedule().conditions(stageStep).piston());
  }

  private double particles(DynamicsModel dynamics, StageStep stageStep) {
    return (dynamics.scalesGroups(stageStep)
            ? degreesOfFreedom.ofGroups()
            : degreesOfFreedom.ofAtoms())
        / 3.0;
  }

  @Upgrade
  static void upgrade(SavedFields saved) {
    saved.remove("#5");
  }
}
