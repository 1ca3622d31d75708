package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.decomposition.SlotIndex;
import dev.chareot.apps.internal.md.system.ExclusionList;

/**
 * The exclusions of a patch's atoms, by slot. Nearly all are inside the patch, so a compute between
 * two patches has very few to check.
 *
 * @param start where each slot's partners start; they end where the next slot's start
 * @param firstInside where each slot's partners inside the patch start; those outside come first
 * @param atoms the ids of the partners
 */
record PatchExclusions(int[] start, int[] firstInside, int[] atoms) {
  static PatchExclusions of(ExclusionList exclusions, int[] ids) {
    int[] start = new int[ids.length + 1];
    for (int slot = 0; slot < ids.length; slot++) {
      start[slot + 1] =
          start[slot] + exclusions.start()[ids[slot] + 1] - exclusions.start()[ids[slot]];
    }
    PatchExclusions patchExclusions =
        new PatchExclusions(start, new int[ids.length], new int[start[ids.length]]);
    SlotIndex slots = SlotIndex.of(ids);
    for (int slot = 0; slot < ids.length; slot++) {
      patchExclusions.sort(slot, exclusions.partners(), exclusions.start()[ids[slot]], slots);
    }
    return patchExclusions;
  }

  private void sort(int slot, int[] all, int from, SlotIndex slots) {
    int outside = start[slot];
    int inside = start[slot + 1];
    for (int i = from; outside < inside; i++) {
      atoms[slots.slotOf(all[i]) == SlotIndex.ABSENT ? outside++ : --inside] = all[i];
    }
    firstInside[slot] = inside;
  }
}
