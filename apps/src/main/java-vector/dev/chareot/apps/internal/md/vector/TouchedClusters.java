package dev.chareot.apps.internal.md.vector;

import java.util.Arrays;

/**
 * The clusters of a patch that can get a force from one compute. A compute reaches only the side
 * that faces its other patch, so these are fewer than half.
 */
final class TouchedClusters {
  private final boolean[] marks;

  TouchedClusters(int atoms) {
    this.marks = new boolean[SimdLayout.clusters(atoms)];
  }

  void mark(int cluster) {
    marks[cluster] = true;
  }

  /** The first slot of each marked cluster, in ascending order. */
  int[] slots() {
    int[] slots = new int[marks.length];
    int count = 0;
    for (int cluster = 0; cluster < marks.length; cluster++) {
      slots[count] = cluster * SimdLayout.WIDTH;
      count += marks[cluster] ? 1 : 0;
    }
    return Arrays.copyOf(slots, count);
  }
}
