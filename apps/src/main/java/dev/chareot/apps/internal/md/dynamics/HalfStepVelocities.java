package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.constraints.ConstraintSolver;
import dev.chareot.apps.internal.md.system.PhysicalConstants;
import java.util.Arrays;

/**
 * One patch's velocities half a step before and after the current one. The pressure takes its
 * kinetic part from them, as NAMD's does, because under Verlet integration they satisfy the virial
 * theorem and the on-step velocities do not.
 */
final class HalfStepVelocities {
  final double[] before;
  final double[] after;

  private final PatchAtoms patch;
  private final double timestep;

  /** For each component, the change of velocity in a step under a unit force. */
  private final double[] kick;

  private final double[] scratch;

  HalfStepVelocities(PatchAtoms patch) {
    this.patch = patch;
    this.timestep = patch.dynamics.settings().timestepFs();
    this.before = new double[3 * patch.count()];
    this.after = new double[before.length];
    this.kick = new double[before.length];
    this.scratch = new double[before.length];
    for (int slot = 0; slot < patch.count(); slot++) {
      Arrays.fill(
          kick,
          3 * slot,
          3 * slot + 3,
          timestep * PhysicalConstants.KCAL_PER_MOL * patch.mobility[slot]);
    }
  }

  /**
   * Finds the velocities without constraints. That is right for the centre of a group with no fixed
   * atom.
   */
  void find(double[] impulse) {
    double[] velocities = patch.atoms.velocities();
    for (int i = 0; i < velocities.length; i++) {
      double change = 0.5 * kick[i] * impulse[i];
      before[i] = velocities[i] - change;
      after[i] = velocities[i] + change;
    }
  }

  /**
   * Finds the velocities with constraints, and returns {@code forces} plus the constraint forces
   * that oppose the impulse.
   */
  double[] findWithRigidBonds(double[] impulse, double[] forces) {
    find(impulse);
    constrainOver(-timestep, before);
    for (int i = 0; i < after.length; i++) {
      after[i] = before[i] + kick[i] * impulse[i];
    }
    constrainOver(timestep, after);
    for (int i = 0; i < after.length; i++) {
      scratch[i] = forces[i] + (kick[i] == 0 ? 0 : (after[i] - before[i]) / kick[i] - impulse[i]);
    }
    return scratch;
  }

  /** Corrects velocities so that moving at them for {@code fs} keeps the rigid bonds' lengths. */
  private void constrainOver(double fs, double[] velocities) {
    double[] positions = patch.atoms.positions();
    double[] moved = scratch;
    for (int i = 0; i < moved.length; i++) {
      moved[i] = positions[i] + fs * velocities[i];
    }
    if (patch.constraints.constrainPositions(positions, moved) != ConstraintSolver.CONVERGED) {
      // The constraints cannot be solved for overlapping atoms, but a job that only evaluates them
      // must still log its energies.
      patch.constraints.constrainVelocities(positions, velocities);
      return;
    }
    double perFs = 1 / fs;
    for (int i = 0; i < moved.length; i++) {
      velocities[i] = (moved[i] - positions[i]) * perFs;
    }
  }
}
