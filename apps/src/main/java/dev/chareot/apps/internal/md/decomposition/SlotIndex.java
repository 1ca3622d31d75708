package dev.chareot.apps.internal.md.decomposition;

import java.util.Arrays;

/**
 * Maps an atom's id to its slot, which is its index in a list of atoms. Each thread has one
 * instance, which every call of {@link #of} overwrites. It never needs clearing: a stale entry is
 * recognised because the list has another atom in that slot.
 */
public final class SlotIndex {
  public static final int ABSENT = -1;

  private static final ThreadLocal<SlotIndex> OF_THREAD = ThreadLocal.withInitial(SlotIndex::new);

  private int[] slots = {};
  private int[] ids = {};

  private SlotIndex() {}

  public static SlotIndex of(int[] ids) {
    SlotIndex index = OF_THREAD.get();
    index.ids = ids;
    for (int slot = 0; slot < ids.length; slot++) {
      if (ids[slot] >= index.slots.length) {
        index.slots = Arrays.copyOf(index.slots, 2 * ids[slot] + 1);
      }
      index.slots[ids[slot]] = slot;
    }
    return index;
  }

  public int slotOf(int atom) {
    int slot = atom < slots.length ? slots[atom] : ids.length;
    return slot < ids.length && ids[slot] == atom ? slot : ABSENT;
  }
}
