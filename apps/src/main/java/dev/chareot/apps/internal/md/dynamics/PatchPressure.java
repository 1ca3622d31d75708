package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.CellLattice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One patch's contribution to the pressure, from its virial and kinetic energy. */
final class PatchPressure {
  private final PatchAtoms patch;
  private @Nullable PressureGroups groups;
  private @Nullable PressureGroups singles;
  private @Nullable HalfStepVelocities halfSteps;

  PatchPressure(PatchAtoms patch) {
    this.patch = patch;
  }

  /** The groups, or single atoms, that the barostat moves. */
  PressureGroups pistonGroups(StageStep stageStep) {
    return patch.dynamics.scalesGroups(stageStep) ? groups() : singles();
  }

  /**
   * Adds the patch's share of the group pressure.
   *
   * @param impulse the forces with their r-RESPA weights
   */
  void measureGroups(
      double[] forces, double[] impulse, CellLattice lattice, Observables observables) {
    // Constraint forces matter only where they tie a group to a fixed atom, and a barostat pins
    // such groups.
    boolean tied =
        patch.dynamics.rigid().any()
            && !patch.dynamics.fixed().isEmpty()
            && patch.conditions.piston() == null;
    add(groups(), forces, impulse, tied, lattice, observables.groupVirial);
  }

  /**
   * Adds the patch's share of the atomic pressure, including the constraint forces that oppose the
   * impulse.
   */
  void measureAtoms(
      double[] forces, double[] impulse, CellLattice lattice, Observables observables) {
    add(singles(), forces, impulse, patch.dynamics.rigid().any(), lattice, observables.atomVirial);
  }

  /**
   * Measures both pressures in a minimisation as NAMD logs them, so that logs can be compared.
   * Constraints add nothing there, and the virial of nonbonded forces within groups is subtracted
   * twice. Only the log uses these figures.
   */
  void measureAtRest(
      double[] forces, double[] nonbonded, CellLattice lattice, Observables observables) {
    singles().addVirial(forces, lattice, observables.atomVirial);
    groups().addVirial(forces, lattice, observables.groupVirial);
    double[] ofAtoms = new double[3];
    singles().addVirial(nonbonded, lattice, ofAtoms);
    groups().addVirial(nonbonded, lattice, observables.groupVirial);
    Arrays.setAll(observables.groupVirial, axis -> observables.groupVirial[axis] - ofAtoms[axis]);
  }

  private void add(
      PressureGroups units,
      double[] forces,
      double[] impulse,
      boolean withRigidBonds,
      CellLattice lattice,
      double[] sums) {
    if (halfSteps == null) {
      halfSteps = new HalfStepVelocities(patch);
    }
    if (withRigidBonds) {
      units.addVirial(halfSteps.findWithRigidBonds(impulse, forces), lattice, sums);
    } else {
      halfSteps.find(impulse);
      units.addVirial(forces, lattice, sums);
    }
    units.addKineticEnergy(halfSteps.before, sums);
    units.addKineticEnergy(halfSteps.after, sums);
  }

  private PressureGroups groups() {
    if (groups == null) {
      groups = new PressureGroups(patch, patch.dynamics.hasGroups());
    }
    return groups;
  }

  private PressureGroups singles() {
    if (singles == null) {
      singles = new PressureGroups(patch, false);
    }
    return singles;
  }
}
