package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;

/**
 * One patch's part of a minimisation. The search direction is stored in the array of velocities.
 */
final class PatchMinimizer {
  /**
   * How far steepest descent moves an atom for a unit of force. It is too little to overshoot the
   * stiffest bond.
   */
  private static final double DESCENT_PER_FORCE = 1e-4;

  /** The furthest that a step of steepest descent moves an atom, in Å. */
  private static final double MAX_DESCENT = 0.1;

  private PatchMinimizer() {}

  /**
   * Projects the constraints out of the forces, and adds the sums that the line search needs to the
   * observables.
   */
  static void measure(PatchAtoms patch, double[] forces, Observables observables) {
    patch.constrainMotion(forces);
    double[] direction = patch.atoms.velocities();
    for (int i = 0; i < forces.length; i++) {
      observables.forceSquared += forces[i] * forces[i];
      observables.forceDotDirection += forces[i] * direction[i];
      observables.forceDotLineStart += forces[i] * patch.atoms.lineStartForces()[i];
      observables.maxForce = Math.max(observables.maxForce, Math.abs(forces[i]));
      observables.maxDirection = Math.max(observables.maxDirection, Math.abs(direction[i]));
    }
  }

  static void move(PatchAtoms patch, double[] forces, ControlCommand command, int step) {
    double[] direction = patch.atoms.velocities();
    double distance = 1;
    if (command instanceof ControlCommand.LineSearchStep lineStep) {
      distance = lineStep.distance();
    } else if (command instanceof ControlCommand.NewSearchDirection restart) {
      Arrays.setAll(direction, i -> forces[i] + restart.beta() * direction[i]);
      System.arraycopy(forces, 0, patch.atoms.lineStartForces(), 0, forces.length);
      distance = restart.distance();
    } else {
      steepestDescent(forces, direction);
    }
    double[] positions = patch.atoms.positions();
    double[] before = positions.clone();
    for (int i = 0; i < positions.length; i++) {
      positions[i] += distance * direction[i];
    }
    patch.constrainPositions(before, step);
    patch.constrainMotion(direction);
  }

  private static void steepestDescent(double[] forces, double[] direction) {
    for (int x = 0; x < forces.length; x += 3) {
      double size = VectorMath.norm(Arrays.copyOfRange(forces, x, x + 3));
      double scale = Math.min(DESCENT_PER_FORCE, MAX_DESCENT / size);
      for (int i = x; i < x + 3; i++) {
        direction[i] = scale * forces[i];
      }
    }
  }
}
