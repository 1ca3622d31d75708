package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.PatchAxis;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.system.Units;
import java.util.OptionalInt;

/** Velocity Verlet for the atoms of one patch, in double precision. */
final class Integrator {
  /** No atom of a sound simulation moves this far in a step, in Å. */
  private static final double MAX_STEP = 2;

  private final AtomSet atoms;
  private final double timestep;
  private final double[] mass;

  /** For each component, the change of velocity in half a step under a unit force. */
  private final double[] kick;

  private final double[] lowest = new double[3];
  private final double[] highest = new double[3];

  Integrator(Model model, int patch, AtomSet atoms) {
    this.atoms = atoms;
    this.timestep = model.dynamics().timestepFs();
    this.mass = model.system().atoms().mass();
    this.kick = new double[3 * atoms.count()];
    for (int i = 0; i < kick.length; i++) {
      kick[i] = 0.5 * timestep * Units.KCAL_PER_MOL / mass[atoms.ids()[i / 3]];
    }
    int[] at = model.grid().shape().coordinatesOf(patch);
    for (int axis = 0; axis < 3; axis++) {
      PatchAxis cut = model.grid().axes().get(axis);
      lowest[axis] = cut.centre(at[axis]) - cut.leash(at[axis], -1, model.cutoff());
      highest[axis] = cut.centre(at[axis]) + cut.leash(at[axis], 1, model.cutoff());
    }
  }

  void halfKick(ForceSum forces) {
    double[] velocities = atoms.velocities();
    for (int i = 0; i < velocities.length; i++) {
      velocities[i] += kick[i] * forces.component(i);
    }
  }

  /** Moves the atoms on a step, unless one is impossibly fast: that one is returned. */
  OptionalInt drift() {
    double[] positions = atoms.positions();
    double[] velocities = atoms.velocities();
    for (int i = 0; i < positions.length; i++) {
      double move = timestep * velocities[i];
      if (!(Math.abs(move) < MAX_STEP)) {
        return OptionalInt.of(atoms.ids()[i / 3]);
      }
      positions[i] += move;
    }
    return OptionalInt.empty();
  }

  /** An atom so far outside the patch that it could be missing an interaction. */
  OptionalInt strayAtom() {
    double[] positions = atoms.positions();
    for (int axis = 0; axis < 3; axis++) {
      for (int i = axis; i < positions.length; i += 3) {
        if (positions[i] < lowest[axis] || positions[i] > highest[axis]) {
          return OptionalInt.of(atoms.ids()[i / 3]);
        }
      }
    }
    return OptionalInt.empty();
  }

  double kineticEnergy() {
    double[] velocities = atoms.velocities();
    double twice = 0;
    for (int i = 0; i < velocities.length; i++) {
      twice += mass[atoms.ids()[i / 3]] * velocities[i] * velocities[i];
    }
    return 0.5 * twice / Units.KCAL_PER_MOL;
  }
}
