package dev.chareot.runtime.internal.serialization.graph;

import java.util.Arrays;

/**
 * Finds the strongly connected components of a graph during one depth-first visit (Gabow, 2000).
 */
final class CycleTracker {
  private static final int FIRST_CAPACITY = 64;

  /** Where an object lies, once all that it refers to has been visited. */
  enum Position {
    OUTSIDE,
    /** In a cycle that leads back to an object whose visit is not over. */
    INSIDE,
    /** The first object of a cycle, which has now been visited whole. */
    HEAD
  }

  private boolean[] unsettled = new boolean[FIRST_CAPACITY];
  private int[] members = new int[FIRST_CAPACITY];
  private int[] heads = new int[FIRST_CAPACITY];
  private boolean[] cyclic = new boolean[FIRST_CAPACITY];
  private int memberCount;
  private int headCount;

  /** Begins a visit. Numbers must grow. */
  void enter(int number) {
    if (memberCount == members.length) {
      members = Arrays.copyOf(members, 2 * memberCount);
      heads = Arrays.copyOf(heads, 2 * memberCount);
      cyclic = Arrays.copyOf(cyclic, 2 * memberCount);
    }
    if (number >= unsettled.length) {
      unsettled = Arrays.copyOf(unsettled, 2 * number);
    }
    unsettled[number] = true;
    members[memberCount++] = number;
    cyclic[headCount] = false;
    heads[headCount++] = number;
  }

  /** The object being visited refers to one that was met earlier. */
  void refer(int number) {
    if (number < unsettled.length && unsettled[number]) {
      while (heads[headCount - 1] > number) {
        headCount--;
      }
      cyclic[headCount - 1] = true;
    }
  }

  Position leave(int number) {
    if (heads[headCount - 1] != number) {
      return Position.INSIDE;
    }
    while (memberCount > 0 && members[memberCount - 1] >= number) {
      unsettled[members[--memberCount]] = false;
    }
    return cyclic[--headCount] ? Position.HEAD : Position.OUTSIDE;
  }

  void reset() {
    while (memberCount > 0) {
      unsettled[members[--memberCount]] = false;
    }
    headCount = 0;
  }
}
