package dev.chareot.balancers.internal.assignment;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The processors that receive one multicast, and how many of its members each holds. */
final class MulticastProxies {
  private static final int FIRST_CAPACITY = 8;

  /** Up to this many processors, a linear scan is quicker than a hash table. */
  private static final int MOST_TO_SCAN = 64;

  private int[] processors = new int[FIRST_CAPACITY];
  private int[] members = new int[FIRST_CAPACITY];
  private int size;
  private @Nullable Map<Integer, Integer> slots;

  int size() {
    return size;
  }

  int get(int slot) {
    return processors[slot];
  }

  boolean has(int processor) {
    return slotOf(processor) >= 0;
  }

  void join(int processor) {
    int slot = slotOf(processor);
    if (slot >= 0) {
      members[slot]++;
      return;
    }
    if (size == processors.length) {
      grow();
    }
    fill(size++, processor, 1);
  }

  void leave(int processor) {
    int slot = slotOf(processor);
    if (--members[slot] == 0) {
      size--;
      fill(slot, processors[size], members[size]);
      if (slots != null) {
        slots.remove(processor);
      }
    }
  }

  private void grow() {
    processors = Arrays.copyOf(processors, 2 * size);
    members = Arrays.copyOf(members, 2 * size);
    if (size == MOST_TO_SCAN) {
      slots = new HashMap<>();
      for (int slot = 0; slot < size; slot++) {
        slots.put(processors[slot], slot);
      }
    }
  }

  private void fill(int slot, int processor, int count) {
    processors[slot] = processor;
    members[slot] = count;
    if (slots != null) {
      slots.put(processor, slot);
    }
  }

  private int slotOf(int processor) {
    if (slots != null) {
      return slots.getOrDefault(processor, -1);
    }
    for (int slot = 0; slot < size; slot++) {
      if (processors[slot] == processor) {
        return slot;
      }
    }
    return -1;
  }
}
