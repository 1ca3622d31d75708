package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.decomposition.SlotIndex;

/** The held distances among one patch's atoms. Arrays have three values for each slot. */
public final class Constraints {
  /** Says that every distance was reached. */
  public static final int HELD = -1;

  private final Settle waters;
  private final Rattle bonds;

  /**
   * Finds the groups.
   *
   * @param inverseMass for each slot; 0 for an atom that is fixed
   */
  public Constraints(RigidGroups groups, int[] ids, double[] inverseMass) {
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
   * Restores the distances, by pulling along the bonds as they were before a move.
   *
   * @return {@link #HELD}, or the slot of an atom whose group could not be restored
   */
  public int holdPositions(double[] before, double[] positions) {
    int failed = waters.holdPositions(before, positions);
    return failed != HELD ? failed : bonds.holdPositions(before, positions);
  }

  /** Takes out of velocities, or of any other small move, the part that would change a distance. */
  public void holdVelocities(double[] positions, double[] velocities) {
    waters.project(positions, velocities);
    bonds.project(positions, velocities);
  }
}
