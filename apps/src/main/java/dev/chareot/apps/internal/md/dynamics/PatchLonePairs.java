package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.system.LonePairGeometry;
import dev.chareot.apps.internal.md.system.LonePairs;

/** One patch's lone pairs. Their hosts are always in the same patch and periodic image. */
final class PatchLonePairs {
  private final double[] positions;
  private final LonePairGeometry[] geometry;

  /** For each entry of {@link LonePairs#atoms} that is in the patch, the index of that atom's x. */
  private final int[] at;

  PatchLonePairs(LonePairs all, AtomSet atoms) {
    int[] found = AtomSet.locate(atoms.ids(), all.sites());
    this.positions = atoms.positions();
    this.geometry = new LonePairGeometry[found.length / 2];
    this.at = new int[LonePairs.ARITY * geometry.length];
    if (geometry.length > 0) {
      SlotIndex slots = SlotIndex.of(atoms.ids());
      for (int i = 0; i < geometry.length; i++) {
        LonePairs.Entry entry = all.entry(found[2 * i + 1]);
        geometry[i] = entry.geometry();
        for (int member = 0; member < LonePairs.ARITY; member++) {
          at[LonePairs.ARITY * i + member] = 3 * slots.slotOf(entry.atoms()[member]);
        }
      }
    }
  }

  /** Puts the lone pairs where their hosts now have them. */
  void place() {
    for (int i = 0; i < geometry.length; i++) {
      geometry[i].place(positions, at, LonePairs.ARITY * i);
    }
  }

  /**
   * Moves the lone pairs' forces to their hosts. A sum of position times force that is taken
   * afterwards is the virial, with no further correction.
   */
  void spreadForces(double[] forces) {
    for (int i = 0; i < geometry.length; i++) {
      geometry[i].spreadForce(positions, forces, at, LonePairs.ARITY * i);
    }
  }
}
