package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.Lattice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One patch's part of the pressure, from the virial. */
final class Pressure {
  private final Bodies bodies;
  private @Nullable Particles groups;
  private @Nullable Particles singles;
  private @Nullable HalfSteps halfSteps;

  Pressure(Bodies bodies) {
    this.bodies = bodies;
  }

  /** What the piston moves. */
  Particles pushed() {
    return bodies.physics.pushesGroups() ? groups() : singles();
  }

  /**
   * Adds the pressure of groups.
   *
   * @param impulse the forces with the weights of multiple time steps
   */
  void measureGroups(double[] forces, double[] impulse, Lattice lattice, Readings readings) {
    // Rigid bonds matter only where they tie a group to a fixed atom, and a piston pins such
    // groups.
    boolean tied =
        bodies.physics.rigid().any()
            && !bodies.physics.fixed().isEmpty()
            && bodies.conditions.piston() == null;
    add(groups(), forces, impulse, tied, lattice, readings.grouped);
  }

  /** Adds the pressure of atoms, with the forces by which rigid bonds answer an impulse. */
  void measureAtoms(double[] forces, double[] impulse, Lattice lattice, Readings readings) {
    add(singles(), forces, impulse, bodies.physics.rigid().any(), lattice, readings.atomic);
  }

  /**
   * Measures both pressures in a minimisation as NAMD logs them, so that logs can be compared.
   * Rigid bonds add nothing there, and what nonbonded forces do within groups is taken out twice.
   * Nothing but the log uses these figures.
   */
  void measureAtRest(double[] forces, double[] nonbonded, Lattice lattice, Readings readings) {
    singles().addVirial(forces, lattice, readings.atomic);
    groups().addVirial(forces, lattice, readings.grouped);
    double[] ofAtoms = new double[3];
    singles().addVirial(nonbonded, lattice, ofAtoms);
    groups().addVirial(nonbonded, lattice, readings.grouped);
    Arrays.setAll(readings.grouped, axis -> readings.grouped[axis] - ofAtoms[axis]);
  }

  private void add(
      Particles particles,
      double[] forces,
      double[] impulse,
      boolean withRigidBonds,
      Lattice lattice,
      double[] sums) {
    if (halfSteps == null) {
      halfSteps = new HalfSteps(bodies);
    }
    if (withRigidBonds) {
      particles.addVirial(halfSteps.findWithRigidBonds(impulse, forces), lattice, sums);
    } else {
      halfSteps.find(impulse);
      particles.addVirial(forces, lattice, sums);
    }
    particles.addKineticEnergy(halfSteps.before, sums);
    particles.addKineticEnergy(halfSteps.after, sums);
  }

  private Particles groups() {
    if (groups == null) {
      groups = new Particles(bodies, bodies.physics.hasGroups());
    }
    return groups;
  }

  private Particles singles() {
    if (singles == null) {
      singles = new Particles(bodies, false);
    }
    return singles;
  }
}
