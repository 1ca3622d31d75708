package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.decomposition.SlotIndex;

/**
 * Solves the rigid-bond constraints among one patch's atoms. Arrays have three values for each
 * slot.
 */
public final class ConstraintSolver {
  /** Returned in place of a slot when every constraint is satisfied. */
  public static final int CONVERGED = -1;

  private final Settle waters;
  private final Rattle bonds;

  /**
   * Assigns each of a patch's constraints to SETTLE or to RATTLE.
   *
   * @param inverseMass for each slot; 0 for an atom that is fixed
   */
  public ConstraintSolver(RigidGroups groups, int[] ids, double[] inverseMass) {
    int atoms = groups.any() ? ids.length : 0;
    this.waters = new Settle(atoms / 3, inverseMass);
    this.bonds = new Rattle(groups.settings(), inverseMass);
    SlotIndex slots = SlotIndex.of(ids);
    for (int slot = 0; slot < atoms; slot++) {
      int atom = ids[slot];
      int partner = groups.partner()[atom];
      if (groups.length()[atom] == 0 || (partner != RigidGroups.NONE && partner < atom)) {
        continue;
      }
      int heavy = slots.slotOf(groups.leader()[atom]);
      if (partner == RigidGroups.NONE) {
        bonds.add(heavy, slot, groups.length()[atom]);
        continue;
      }
      int other = slots.slotOf(partner);
      double length = groups.length()[atom];
      boolean symmetric =
          inverseMass[slot] == inverseMass[other] && length == groups.length()[partner];
      if (symmetric && inverseMass[slot] > 0 && inverseMass[heavy] > 0) {
        waters.add(heavy, slot, other, length, groups.span()[atom]);
      } else {
        bonds.add(heavy, slot, length);
        bonds.add(heavy, other, groups.length()[partner]);
        bonds.add(slot, other, groups.span()[atom]);
      }
    }
  }

  /**
   * Restores the constrained distances after a move, by corrections along the bonds as they were
   * before it.
   *
   * @return {@link #CONVERGED}, or the slot of an atom whose constraints could not be satisfied
   */
  public int constrainPositions(double[] before, double[] positions) {
    int failed = waters.constrainPositions(before, positions);
    return failed != CONVERGED ? failed : bonds.constrainPositions(before, positions);
  }

  /**
   * Removes from velocities, or from any other small move, the components that would change a
   * constrained distance.
   */
  public void constrainVelocities(double[] positions, double[] velocities) {
    waters.project(positions, velocities);
    bonds.project(positions, velocities);
  }
}
