package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.PhysicalConstants;

/** The kicks and the drift of velocity Verlet, with rigid bonds, in double precision. */
final class VelocityVerlet {
  /** An atom that moves this far in one step, in Å, shows that the simulation has blown up. */
  private static final double MAX_STEP = 2;

  private final PatchAtoms patch;
  private final double timestep;
  private final double[] positions;
  private final double[] velocities;

  /** For each component, the change of velocity in half a step under a unit force. */
  private final double[] kick;

  private final double[] before;

  VelocityVerlet(PatchAtoms patch) {
    this.patch = patch;
    this.timestep = patch.dynamics.settings().timestepFs();
    this.positions = patch.atoms.positions();
    this.velocities = patch.atoms.velocities();
    this.kick = new double[positions.length];
    this.before = new double[patch.dynamics.rigid().any() ? positions.length : 0];
    for (int i = 0; i < kick.length; i++) {
      kick[i] = 0.5 * timestep * PhysicalConstants.KCAL_PER_MOL * patch.mobility[i / 3];
    }
  }

  void halfKick(double[] forces) {
    for (int i = 0; i < velocities.length; i++) {
      velocities[i] += kick[i] * forces[i];
    }
  }

  /** Moves the atoms for one timestep at their current velocities, and restores the rigid bonds. */
  void drift(int step) {
    System.arraycopy(positions, 0, before, 0, before.length);
    for (int i = 0; i < positions.length; i++) {
      double move = timestep * velocities[i];
      if (!(Math.abs(move) < MAX_STEP)) {
        throw UnstableSimulationException.tooFast(patch.atoms.ids()[i / 3], step);
      }
      positions[i] += move;
    }
    if (before.length > 0) {
      patch.constrainPositions(before, step);
      takeVelocitiesFromMove();
    }
  }

  private void takeVelocitiesFromMove() {
    double perFs = 1 / timestep;
    for (int i = 0; i < before.length; i++) {
      velocities[i] = (positions[i] - before[i]) * perFs;
    }
  }
}
