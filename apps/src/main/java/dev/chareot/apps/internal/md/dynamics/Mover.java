package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.apps.internal.md.system.Range;
import dev.chareot.apps.internal.md.system.Reassignment;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.apps.internal.md.system.Thermostat;
import java.util.Arrays;

/**
 * Takes one patch's atoms through the moments of one stage, for as long as it keeps those atoms. It
 * holds only caches.
 */
public final class Mover {
  private final Physics physics;
  private final Timeline timeline;
  private final int stage;
  private final Bodies bodies;
  private final Verlet verlet;
  private final Tethers tethers;
  private final Pressure pressure;

  /** The forces with the weights of multiple time steps. */
  private final double[] impulse;

  private double[] stretch;
  private Lattice lattice;
  private int impulseMoment = -1;

  public Mover(Physics physics, Moment moment, AtomSet atoms, double[] stretch) {
    this.physics = physics;
    this.timeline = physics.timeline();
    this.stage = moment.stage();
    this.bodies =
        new Bodies(physics, timeline.conditions(moment), atoms, timeline.minimizes(moment));
    this.verlet = new Verlet(bodies);
    this.tethers = new Tethers(bodies);
    this.pressure = new Pressure(bodies);
    this.impulse = new double[3 * atoms.count()];
    this.stretch = stretch;
    this.lattice = physics.lattice().stretched(stretch);
  }

  public boolean serves(Moment moment) {
    return moment.stage() == stage;
  }

  /** The cell's size over its first size, along x, y and z. */
  public double[] stretch() {
    return stretch;
  }

  /** Gives rigid bonds their lengths before the first forces: by mass, even for a minimisation. */
  public void shape(int step) {
    new Bodies(physics, bodies.conditions, bodies.atoms, false)
        .holdPositions(bodies.atoms.positions().clone(), step);
  }

  /** The true forces, at a step that has every range. */
  public double[] total(StepForces forces) {
    double[] total = new double[impulse.length];
    forces.write(total, range -> 1);
    tethers.addForces(lattice, total);
    return total;
  }

  private double[] impulse(Moment moment, StepForces forces) {
    if (impulseMoment != moment.number()) {
      impulseMoment = moment.number();
      forces.write(impulse, range -> timeline.impulses().weight(range, moment.step()));
      tethers.addForces(lattice, impulse);
    }
    return impulse;
  }

  /** Brings the velocities up to a moment. */
  public void arrive(Moment moment, StepForces forces) {
    Stage now = timeline.stage(moment);
    Tally tally = forces.sum().tally();
    if (tally.undefined() || (tally.overflow() && now instanceof Stage.Run)) {
      throw UnstableException.hugeForces(moment.step());
    }
    if (now instanceof Stage.Run) {
      finishStep(moment, forces);
    } else if (now instanceof Stage.ReinitVelocities fresh) {
      Heat.draw(bodies, fresh.kelvin(), noise(Noise.Purpose.REINITIALIZATION, moment));
    } else if (now instanceof Stage.Minimize && (moment.first() || moment.last())) {
      Arrays.fill(bodies.atoms.velocities(), 0);
    }
  }

  private void finishStep(Moment moment, StepForces forces) {
    if (moment.first()) {
      bodies.hold(bodies.atoms.velocities());
    } else {
      verlet.halfKick(impulse(moment, forces));
      bodies.constraints.holdVelocities(bodies.atoms.positions(), bodies.atoms.velocities());
    }
    Reassignment reassignment = bodies.conditions.reassignment();
    if (reassignment != null && moment.step() % reassignment.every() == 0) {
      Heat.draw(
          bodies, reassignment.kelvinAt(moment.step()), noise(Noise.Purpose.REASSIGNMENT, moment));
    }
  }

  private Noise noise(Noise.Purpose purpose, Moment moment) {
    return new Noise(physics.settings().seed(), purpose, moment.step());
  }

  public Readings measure(Moment moment, StepForces forces) {
    Readings readings = new Readings();
    readings.stretch = stretch;
    readings.tally.add(forces.sum().tally());
    if (forces.mesh() != null) {
      readings.tally.add(forces.mesh().tally());
      forces.discountMesh(bodies.atoms.positions(), lattice.cell().origin(), readings.tally);
    }
    if (timeline.minimizes(moment)) {
      measureAtRest(moment, forces, readings);
    } else if (timeline.stage(moment) instanceof Stage.ReinitVelocities) {
      Heat.measureMomentum(bodies, readings);
    } else {
      readings.kinetic = bodies.kineticEnergy();
      if (timeline.measures(moment)) {
        double[] total = total(forces);
        tethers.measure(readings);
        if (lattice.cell().volume() > 0) {
          measurePressure(moment, forces, total, readings);
        }
      }
    }
    return readings;
  }

  /** Measures what the piston needs or, for the log, both pressures. */
  private void measurePressure(
      Moment moment, StepForces forces, double[] total, Readings readings) {
    if (timeline.logs(moment) || physics.pushesGroups()) {
      pressure.measureGroups(total, impulse(moment, forces), lattice, readings);
    }
    if (timeline.logs(moment) || !physics.pushesGroups()) {
      double[] withinGroups = total;
      if (timeline.impulses().nearEvery() > 1) {
        withinGroups = new double[total.length];
        forces.write(
            withinGroups, range -> timeline.impulses().weightWithinGroups(range, moment.step()));
        tethers.addForces(lattice, withinGroups);
      }
      pressure.measureAtoms(total, withinGroups, lattice, readings);
    }
  }

  private void measureAtRest(Moment moment, StepForces forces, Readings readings) {
    double[] total = total(forces);
    tethers.measure(readings);
    if (timeline.logs(moment)) {
      double[] nonbonded = new double[total.length];
      forces.write(nonbonded, range -> range == Range.BONDED ? 0 : 1);
      pressure.measureAtRest(total, nonbonded, lattice, readings);
    }
    Downhill.measure(bodies, total, readings);
  }

  /** A copy of the atoms as a user sees them: not wrapped, and at rest in a minimisation. */
  public AtomSet frame(Moment moment) {
    AtomSet atoms = bodies.atoms;
    double[] positions = atoms.positions().clone();
    for (int x = 0; x < positions.length; x += 3) {
      lattice.translate(positions, x, atoms.images(), x, 1);
    }
    double[] velocities =
        timeline.minimizes(moment) ? new double[positions.length] : atoms.velocities().clone();
    return new AtomSet(atoms.ids(), positions, velocities, new int[0]);
  }

  /** Does what a moment's directive says. In a minimisation that is the whole step. */
  public void obey(Moment moment, StepForces forces, Directive directive) {
    if (directive instanceof Directive.Couple couple) {
      double[] velocities = bodies.atoms.velocities();
      for (int i = 0; i < velocities.length; i++) {
        velocities[i] *= couple.velocityScale();
      }
    } else if (directive instanceof Directive.StopDrift drift) {
      Heat.stopDrift(bodies, drift.velocity());
    } else {
      double[] total = total(forces);
      bodies.hold(total);
      Downhill.move(bodies, total, directive, moment.step());
    }
  }

  /** Moves the atoms on to the next step of dynamics, and the cell at some rates. */
  public void advance(Moment moment, StepForces forces, double[] strainRate) {
    if (bodies.conditions.thermostat() instanceof Thermostat.Langevin bath) {
      Heat.rub(bodies, bath, moment.step());
    }
    verlet.halfKick(impulse(moment, forces));
    if (bodies.conditions.piston() == null) {
      verlet.drift(moment.step());
      return;
    }
    double[] factors = new double[3];
    Arrays.setAll(
        factors, axis -> StrictMath.exp(strainRate[axis] * physics.settings().timestepFs()));
    Particles particles = pressure.pushed();
    particles.stretchPositions(lattice, factors);
    particles.halfStretchVelocities(factors);
    verlet.drift(moment.step());
    particles.halfStretchVelocities(factors);
    stretch =
        new double[] {stretch[0] * factors[0], stretch[1] * factors[1], stretch[2] * factors[2]};
    lattice = physics.lattice().stretched(stretch);
  }
}
