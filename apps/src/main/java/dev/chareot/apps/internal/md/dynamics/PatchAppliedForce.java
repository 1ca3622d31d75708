package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.system.AppliedForce;
import dev.chareot.apps.internal.md.system.CellLattice;
import java.util.Arrays;

/** One {@link AppliedForce} on one patch's atoms. */
final class PatchAppliedForce {
  private final PatchAtoms patch;
  private final AppliedForce applied;

  /** Two entries for each atom that it acts on: its slot, and its index among the force's atoms. */
  private final int[] targets;

  private final double[] shift = new double[3];
  private final double[] position = new double[3];
  private final double[] force = new double[3];
  private final double[] virial = new double[3];
  private double energy;

  PatchAppliedForce(PatchAtoms patch, AppliedForce applied) {
    this.patch = patch;
    this.applied = applied;
    this.targets = AtomSet.locate(patch.atoms.ids(), applied.atoms());
  }

  void addForces(CellLattice lattice, int step, double[] forces) {
    energy = 0;
    Arrays.fill(virial, 0);
    AppliedForce.AtStep now =
        applied.at(
            patch.conditions,
            lattice,
            patch.conditions.output().numbered(step) * patch.dynamics.settings().timestepFs());
    double[] origin = lattice.cell().origin();
    for (int i = 0; i < targets.length; i += 2) {
      int x = 3 * targets[i];
      Arrays.fill(shift, 0);
      lattice.translate(shift, 0, patch.atoms.images(), x, 1);
      for (int axis = 0; axis < 3; axis++) {
        position[axis] = patch.atoms.positions()[x + axis] + shift[axis] - origin[axis];
      }
      energy += now.evaluate(targets[i + 1], position, force);
      for (int axis = 0; axis < 3; axis++) {
        forces[x + axis] += force[axis];
        // The patch's own sum counts the force at the wrapped position.
        double wrapped = position[axis] - shift[axis];
        virial[axis] += force[axis] * (applied.hasVirial() ? shift[axis] : -wrapped);
      }
    }
  }

  /** Adds the energy and the virial of the forces last added. */
  void measure(Observables observables) {
    observables.appliedEnergy += energy;
    observables.loggedAppliedEnergy += applied.isLogged() ? energy : 0;
    observables.energySum.addVirial(virial);
  }
}
