package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.system.ExclusionList;

/**
 * The exclusions of a patch's atoms, by slot. Nearly all are inside the patch, so a compute between
 * two patches has very few to check.
 *
 * @param start where each slot's partners start; they end where the next slot's start
 * @param firstInside where each slot's partners inside the patch start; those outside come first
 * @param firstEarlier where those in earlier slots start, which come last
 * @param partners the id of each partner outside the patch, and the slot of each inside it
 */
record PatchExclusions(int[] start, int[] firstInside, int[] firstEarlier, int[] partners) {
  static PatchExclusions of(ExclusionList exclusions, int[] ids) {
    int[] start = new int[ids.length + 1];
    for (int slot = 0; slot < ids.length; slot++) {
      start[slot + 1] =
          start[slot] + exclusions.start()[ids[slot] + 1] - exclusions.start()[ids[slot]];
    }
    PatchExclusions patchExclusions =
        new PatchExclusions(
            start, new int[ids.length], new int[ids.length], new int[start[ids.length]]);
    SlotIndex slots = SlotIndex.of(ids);
    for (int slot = 0; slot < ids.length; slot++) {
      patchExclusions.sort(slot, exclusions.partners(), exclusions.start()[ids[slot]], slots);
    }
    return patchExclusions;
  }

  private void sort(int slot, int[] all, int from, SlotIndex slots) {
    int inside = start[slot];
    int later = inside;
    int earlier = start[slot + 1];
    for (int i = from; later < earlier; i++) {
      int other = slots.slotOf(all[i]);
      if (other == SlotIndex.ABSENT) {
        partners[later++] = partners[inside];
        partners[inside++] = all[i];
      } else {
        partners[other > slot ? later++ : --earlier] = other;
      }
    }
    firstInside[slot] = inside;
    firstEarlier[slot] = earlier;
  }
}
