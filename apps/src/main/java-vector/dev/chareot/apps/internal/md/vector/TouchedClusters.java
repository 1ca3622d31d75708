package dev.chareot.apps.internal.md.vector;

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

  /** Writes the first slot of each marked cluster, in ascending order, and returns their number. */
  int writeSlots(int[] slots, int from) {
    int count = 0;
    for (int cluster = 0; cluster < marks.length; cluster++) {
      slots[from + count] = cluster * SimdLayout.WIDTH;
      count += marks[cluster] ? 1 : 0;
    }
    return count;
  }
}
