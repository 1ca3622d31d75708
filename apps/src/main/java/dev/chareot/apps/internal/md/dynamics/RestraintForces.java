package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.PositionRestraints;
import dev.chareot.apps.internal.md.system.SphericalWall;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.List;

/** The forces of position restraints, spherical walls and applied forces on one patch's atoms. */
final class RestraintForces {
  private final PatchAtoms patch;
  private final ExternalConstraints externalConstraints;

  /** Two entries for each restrained atom: its slot, and its index among the restraints. */
  private final int[] restrained;

  private final List<PatchAppliedForce> applied;
  private final double[] displacement = new double[3];
  private final double[] virial = new double[3];
  private double energy;

  RestraintForces(PatchAtoms patch) {
    this.patch = patch;
    this.externalConstraints = patch.dynamics.system().externalConstraints();
    this.restrained = AtomSet.locate(patch.atoms.ids(), externalConstraints.restraints().atoms());
    this.applied =
        externalConstraints.applied().stream()
            .map(force -> new PatchAppliedForce(patch, force))
            .toList();
  }

  void addForces(CellLattice lattice, int step, double[] forces) {
    energy = 0;
    Arrays.fill(virial, 0);
    for (int i = 0; i < restrained.length; i += 2) {
      restrain(restrained[i], restrained[i + 1], lattice, forces);
    }
    for (PatchAppliedForce force : applied) {
      force.addForces(lattice, step, forces);
    }
    for (SphericalWall wall : externalConstraints.walls()) {
      for (int slot = 0; slot < patch.count(); slot++) {
        lattice.minimumImage(wall.centre(), 0, patch.atoms.positions(), 3 * slot, displacement);
        addPowerLawForce(
            slot, wall.centre(), 0, wall.constant(), wall.radius(), wall.exponent(), forces);
      }
    }
  }

  private void restrain(int slot, int number, CellLattice lattice, double[] forces) {
    PositionRestraints restraints = externalConstraints.restraints();
    lattice.minimumImage(
        restraints.reference(), 3 * number, patch.atoms.positions(), 3 * slot, displacement);
    for (int axis = 0; axis < 3; axis++) {
      displacement[axis] = restraints.axes()[axis] ? displacement[axis] : 0;
    }
    double constant = patch.conditions.restraintScale() * restraints.constant()[number];
    addPowerLawForce(
        slot, restraints.reference(), 3 * number, constant, 0, restraints.exponent(), forces);
  }

  /**
   * Adds the force that pulls an atom back along {@link #displacement}, if it is further than
   * {@code radius} from the reference point.
   */
  private void addPowerLawForce(
      int slot,
      double[] reference,
      int at,
      double constant,
      double radius,
      int exponent,
      double[] forces) {
    double distance = VectorMath.norm(displacement);
    double excess = distance - radius;
    if (excess <= 0) {
      return;
    }
    double lowerPower = constant;
    for (int power = 1; power < exponent; power++) {
      lowerPower *= excess;
    }
    energy += lowerPower * excess;
    for (int axis = 0; axis < 3; axis++) {
      double force = -exponent * lowerPower * displacement[axis] / distance;
      forces[3 * slot + axis] += force;
      // The force acts on the image nearest to the reference point, not on the patch's wrapped
      // position.
      double image = reference[at + axis] + displacement[axis];
      virial[axis] += force * (image - patch.atoms.positions()[3 * slot + axis]);
    }
  }

  /** Adds the energy and the virial of the forces last added. */
  void measure(Observables observables) {
    observables.boundary += energy;
    applied.forEach(force -> force.measure(observables));
    for (int axis = 0; axis < 3; axis++) {
      observables.energySum.addVirial(axis, virial[axis]);
    }
  }
}
