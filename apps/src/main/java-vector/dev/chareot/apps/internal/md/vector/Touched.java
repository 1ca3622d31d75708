package dev.chareot.apps.internal.md.vector;

import java.util.Arrays;

/**
 * The clusters of a patch that a compute can push. It reaches only the side that faces its other
 * patch, so these are fewer than half.
 */
final class Touched {
  private final boolean[] marks;

  Touched(int atoms) {
    this.marks = new boolean[Lanes.clusters(atoms)];
  }

  void mark(int cluster) {
    marks[cluster] = true;
  }

  /** Their first slots, in ascending order. */
  int[] slots() {
    int[] slots = new int[marks.length];
    int count = 0;
    for (int cluster = 0; cluster < marks.length; cluster++) {
      slots[count] = cluster * Lanes.WIDTH;
      count += marks[cluster] ? 1 : 0;
    }
    return Arrays.copyOf(slots, count);
  }
}
