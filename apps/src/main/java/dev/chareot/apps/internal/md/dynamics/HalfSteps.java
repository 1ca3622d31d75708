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

  /** The forces of the rigid bonds, as {@link #findWithRigidBonds} last found them. */
  final double[] bondForces;

  private final Bodies bodies;
  private final double timestep;
  private final double[] moved;

  HalfSteps(Bodies bodies) {
    this.bodies = bodies;
    this.timestep = bodies.physics.settings().timestepFs();
    this.before = new double[3 * bodies.count()];
    this.after = new double[before.length];
    this.bondForces = new double[before.length];
    this.moved = new double[before.length];
  }

  /** Finds the velocities as if no bond were rigid, which is right for a free group's centre. */
  void find(double[] impulse) {
    double[] velocities = bodies.atoms.velocities();
    for (int i = 0; i < velocities.length; i++) {
      double change = 0.5 * kick(i) * impulse[i];
      before[i] = velocities[i] - change;
      after[i] = velocities[i] + change;
    }
  }

  void findWithRigidBonds(double[] impulse) {
    find(impulse);
    holdOver(-timestep, before);
    Arrays.setAll(after, i -> before[i] + kick(i) * impulse[i]);
    holdOver(timestep, after);
    Arrays.setAll(
        bondForces, i -> kick(i) == 0 ? 0 : (after[i] - before[i]) / kick(i) - impulse[i]);
  }

  /** A component's change of velocity in a step under a unit force. */
  private double kick(int component) {
    return timestep * Units.KCAL_PER_MOL * bodies.mobility[component / 3];
  }

  /** Changes velocities so that a move for some time keeps the rigid bonds. */
  private void holdOver(double fs, double[] velocities) {
    double[] positions = bodies.atoms.positions();
    Arrays.setAll(moved, i -> positions[i] + fs * velocities[i]);
    if (bodies.constraints.holdPositions(positions, moved) == Constraints.HELD) {
      Arrays.setAll(velocities, i -> (moved[i] - positions[i]) / fs);
    } else {
      // Overlapping atoms allow no step, but a job that only evaluates them still gets its line.
      bodies.constraints.holdVelocities(positions, velocities);
    }
  }
}
