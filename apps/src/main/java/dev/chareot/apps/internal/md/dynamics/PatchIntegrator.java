package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.ScriptStage;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * Integrates one patch's atoms through one stage. It holds only caches, and is rebuilt when the
 * patch's atoms or the stage change.
 */
public final class PatchIntegrator {
  private final DynamicsModel dynamics;
  private final StepSchedule schedule;
  private final int stage;
  private final PatchAtoms patch;
  private final VelocityVerlet verlet;
  private final RestraintForces restraintForces;
  private final PatchLonePairs lonePairs;
  private final PatchPressure pressure;

  /** The sum of the force ranges, each multiplied by its r-RESPA weight. */
  private final double[] impulse;

  private double[] cellScale;
  private CellLattice lattice;
  private int impulseStageStep = -1;

  public PatchIntegrator(
      DynamicsModel dynamics, StageStep stageStep, AtomSet atoms, double[] cellScale) {
    this.dynamics = dynamics;
    this.schedule = dynamics.schedule();
    this.stage = stageStep.stage();
    this.patch =
        new PatchAtoms(
            dynamics, schedule.conditions(stageStep), atoms, schedule.minimizes(stageStep));
    this.verlet = new VelocityVerlet(patch);
    this.restraintForces = new RestraintForces(patch);
    this.lonePairs = new PatchLonePairs(dynamics.system().lonePairs(), atoms);
    this.pressure = new PatchPressure(patch);
    this.impulse = new double[3 * atoms.count()];
    this.cellScale = cellScale;
    this.lattice = dynamics.lattice().scaled(cellScale);
  }

  public boolean isFor(StageStep stageStep) {
    return stageStep.stage() == stage;
  }

  /** The cell's size divided by its initial size, along x, y and z. */
  public double[] cellScale() {
    return cellScale;
  }

  /**
   * Gives rigid bonds their lengths before the first forces. The corrections are weighted by mass,
   * even before a minimisation.
   */
  public void constrainInitialPositions(int step) {
    new PatchAtoms(dynamics, patch.conditions, patch.atoms, false)
        .constrainPositions(patch.atoms.positions().clone(), step);
    lonePairs.place();
  }

  /** The unweighted sum of the forces. It is complete only at a step that evaluates every range. */
  public double[] total(StageStep stageStep, StepForces forces) {
    double[] total = new double[impulse.length];
    sum(stageStep, forces, range -> 1, total);
    return total;
  }

  /** Writes all the forces on the atoms that have mass, with a weight on each range. */
  private void sum(
      StageStep stageStep, StepForces forces, ToIntFunction<ForceRange> weight, double[] sum) {
    forces.write(sum, weight);
    restraintForces.addForces(lattice, stageStep.step(), sum);
    lonePairs.spreadForces(sum);
  }

  private double[] impulse(StageStep stageStep, StepForces forces) {
    if (impulseStageStep != stageStep.number()) {
      impulseStageStep = stageStep.number();
      sum(stageStep, forces, range -> schedule.respa().weight(range, stageStep.step()), impulse);
    }
    return impulse;
  }

  /** Brings the velocities up to a step whose forces have arrived. */
  public void completeVelocities(StageStep stageStep, StepForces forces) {
    ScriptStage now = schedule.stage(stageStep);
    EnergySum energySum = forces.sum().energySum();
    if (energySum.undefined() || (energySum.overflow() && now instanceof ScriptStage.Run)) {
      throw UnstableSimulationException.hugeForces(stageStep.step());
    }
    if (now instanceof ScriptStage.Run) {
      finishStep(stageStep, forces);
    } else if (now instanceof ScriptStage.ReinitVelocities fresh) {
      CounterBasedRandom random =
          new CounterBasedRandom(
              dynamics.settings().seed(),
              CounterBasedRandom.Purpose.REINITIALIZATION,
              stageStep.step());
      ThermalVelocities.drawMaxwell(patch, fresh.kelvin(), random);
    } else if (now instanceof ScriptStage.RescaleVelocities rescaling) {
      ThermalVelocities.scale(patch, rescaling.factor());
    } else if (now instanceof ScriptStage.Minimize && (stageStep.first() || stageStep.last())) {
      Arrays.fill(patch.atoms.velocities(), 0);
    }
  }

  private void finishStep(StageStep stageStep, StepForces forces) {
    if (stageStep.first()) {
      patch.constrainMotion(patch.atoms.velocities());
    } else {
      verlet.halfKick(impulse(stageStep, forces));
      patch.constraints.constrainVelocities(patch.atoms.positions(), patch.atoms.velocities());
    }
    for (IntegratorStage integratorStage : schedule.integratorStages(stageStep)) {
      integratorStage.beforeMeasuring(patch, stageStep.step());
    }
  }

  public Observables measure(StageStep stageStep, StepForces forces) {
    Observables observables = new Observables();
    observables.cellScale = cellScale;
    observables.energySum.add(forces.sum().energySum());
    if (forces.pmeForces() != null) {
      observables.energySum.add(forces.pmeForces().energySum());
      forces.subtractPmeVirial(
          patch.atoms.positions(), lattice.cell().origin(), observables.energySum);
    }
    if (schedule.minimizes(stageStep)) {
      measureAtRest(stageStep, forces, observables);
    } else if (schedule.stage(stageStep) instanceof ScriptStage.ReinitVelocities) {
      ThermalVelocities.measureMomentum(patch, observables);
    } else {
      observables.kinetic = patch.kineticEnergy();
      for (IntegratorStage integratorStage : schedule.integratorStages(stageStep)) {
        if (integratorStage.needsTotals(stageStep)) {
          integratorStage.measure(patch, impulse(stageStep, forces), observables);
        }
      }
      if (schedule.measures(stageStep)) {
        double[] total = total(stageStep, forces);
        restraintForces.measure(observables);
        if (lattice.cell().volume() > 0) {
          measurePressure(stageStep, forces, total, observables);
        }
      }
    }
    return observables;
  }

  /**
   * Measures the pressure that the barostat uses or, at a logged step, both the atomic and the
   * group pressure.
   */
  private void measurePressure(
      StageStep stageStep, StepForces forces, double[] total, Observables observables) {
    if (schedule.logs(stageStep) || dynamics.scalesGroups(stageStep)) {
      pressure.measureGroups(total, impulse(stageStep, forces), lattice, observables);
    }
    if (schedule.logs(stageStep) || !dynamics.scalesGroups(stageStep)) {
      double[] withinGroups = total;
      if (schedule.respa().shortRangeEvery() > 1) {
        withinGroups = new double[total.length];
        sum(
            stageStep,
            forces,
            range -> schedule.respa().weightWithinGroups(range, stageStep.step()),
            withinGroups);
      }
      pressure.measureAtoms(total, withinGroups, lattice, observables);
    }
  }

  private void measureAtRest(StageStep stageStep, StepForces forces, Observables observables) {
    double[] total = total(stageStep, forces);
    restraintForces.measure(observables);
    if (schedule.logs(stageStep)) {
      double[] nonbonded = new double[total.length];
      forces.write(nonbonded, range -> range == ForceRange.BONDED ? 0 : 1);
      lonePairs.spreadForces(nonbonded);
      pressure.measureAtRest(total, nonbonded, lattice, observables);
    }
    PatchMinimizer.measure(patch, total, observables);
  }

  /** A copy of the atoms for output: unwrapped, and with zero velocities in a minimisation. */
  public AtomSet frame(StageStep stageStep) {
    AtomSet atoms = patch.atoms;
    double[] positions = atoms.positions().clone();
    for (int x = 0; x < positions.length; x += 3) {
      lattice.translate(positions, x, atoms.images(), x, 1);
    }
    double[] velocities =
        schedule.minimizes(stageStep) ? new double[positions.length] : atoms.velocities().clone();
    return new AtomSet(atoms.ids(), positions, velocities, new int[0]);
  }

  /** Carries out the controller's command. In a minimisation that is the whole step. */
  public void apply(StageStep stageStep, StepForces forces, ControlCommand command) {
    if (command instanceof ControlCommand.ApplyCoupling coupling) {
      int next = 0;
      for (IntegratorStage integratorStage : schedule.integratorStages(stageStep)) {
        if (integratorStage.needsTotals(stageStep)) {
          integratorStage.apply(patch, coupling.decisions()[next++]);
        }
      }
    } else if (command instanceof ControlCommand.RemoveDrift drift) {
      ThermalVelocities.removeDrift(patch, drift.velocity());
    } else {
      double[] total = total(stageStep, forces);
      patch.constrainMotion(total);
      PatchMinimizer.move(patch, total, command, stageStep.step());
      lonePairs.place();
    }
  }

  /**
   * Advances the atoms to the next step of dynamics, and scales the cell at the given strain rates.
   */
  public void advance(StageStep stageStep, StepForces forces, double[] strainRate) {
    for (IntegratorStage integratorStage : schedule.integratorStages(stageStep)) {
      integratorStage.beforeMoving(patch, stageStep.step());
    }
    verlet.halfKick(impulse(stageStep, forces));
    if (patch.conditions.piston() == null) {
      verlet.drift(stageStep.step());
    } else {
      driftWithCell(stageStep, strainRate);
    }
    lonePairs.place();
  }

  private void driftWithCell(StageStep stageStep, double[] strainRate) {
    double[] factors = new double[3];
    Arrays.setAll(
        factors, axis -> StrictMath.exp(strainRate[axis] * dynamics.settings().timestepFs()));
    PressureGroups units = pressure.pistonGroups(stageStep);
    units.scalePositions(lattice, factors);
    units.halfScaleVelocities(factors);
    verlet.drift(stageStep.step());
    units.halfScaleVelocities(factors);
    cellScale =
        new double[] {
          cellScale[0] * factors[0], cellScale[1] * factors[1], cellScale[2] * factors[2]
        };
    lattice = dynamics.lattice().scaled(cellScale);
  }
}
