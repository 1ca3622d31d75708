package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.constraints.Constraints;
import dev.chareot.apps.internal.md.system.Units;
import java.util.Arrays;

/**
 * One patch's velocities half a step before and after a moment. The pressure takes its kinetic part
 * from them, as NAMD's does, because they and not the velocities on the step satisfy the virial
 * theorem under Verlet's method.
 */
final class HalfSteps {
  final double[] before;
  final double[] after;

  private final Bodies bodies;
  private final double timestep;

  /** For each component, the change of velocity in a step under a unit force. */
  private final double[] kick;

  private final double[] scratch;

  HalfSteps(Bodies bodies) {
    this.bodies = bodies;
    this.timestep = bodies.physics.settings().timestepFs();
    this.before = new double[3 * bodies.count()];
    this.after = new double[before.length];
    this.kick = new double[before.length];
    this.scratch = new double[before.length];
    for (int slot = 0; slot < bodies.count(); slot++) {
      Arrays.fill(
          kick, 3 * slot, 3 * slot + 3, timestep * Units.KCAL_PER_MOL * bodies.mobility[slot]);
    }
  }

  /** Finds the velocities as if no bond were rigid, which is right for a free group's centre. */
  void find(double[] impulse) {
    double[] velocities = bodies.atoms.velocities();
    for (int i = 0; i < velocities.length; i++) {
      double change = 0.5 * kick[i] * impulse[i];
      before[i] = velocities[i] - change;
      after[i] = velocities[i] + change;
    }
  }

  /** Finds the velocities, and returns some forces plus the rigid bonds' answer to the impulse. */
  double[] findWithRigidBonds(double[] impulse, double[] forces) {
    find(impulse);
    holdOver(-timestep, before);
    for (int i = 0; i < after.length; i++) {
      after[i] = before[i] + kick[i] * impulse[i];
    }
    holdOver(timestep, after);
    for (int i = 0; i < after.length; i++) {
      scratch[i] = forces[i] + (kick[i] == 0 ? 0 : (after[i] - before[i]) / kick[i] - impulse[i]);
    }
    return scratch;
  }

  /** Changes velocities so that a move for some time keeps the rigid bonds. */
  private void holdOver(double fs, double[] velocities) {
    double[] positions = bodies.atoms.positions();
    double[] moved = scratch;
    for (int i = 0; i < moved.length; i++) {
      moved[i] = positions[i] + fs * velocities[i];
    }
    if (bodies.constraints.holdPositions(positions, moved) != Constraints.HELD) {
      // Overlapping atoms allow no step, but a job that only evaluates them still gets its line.
      bodies.constraints.holdVelocities(positions, velocities);
      return;
    }
    double perFs = 1 / fs;
    for (int i = 0; i < moved.length; i++) {
      velocities[i] = (moved[i] - positions[i]) * perFs;
    }
  }
}
