package dev.chareot.apps.internal.md.vector;

import java.util.Arrays;

/**
 * One compute's neighbours: a row for each two atoms of its first patch, with an entry for each
 * cluster of its second that is near either. Its arrays are kept from one build to the next.
 *
 * <p>Few entries have lanes to leave out. Those come first in their row, and have a mask each.
 */
final class PairList {
  static final int MASK_BITS = 16;
  static final int MASK = (1 << MASK_BITS) - 1;
  private static final int ROW = 3;

  /** For each entry, where its cluster starts. */
  int[] entries = {};

  // For each patch, the first slots of the clusters that the entries can push.
  int[] touchedFirst = {};
  int[] touchedSecond = {};

  int entryCount;
  int rowCount;

  /** For each of a row's atoms, a bit for each lane that is left out. */
  private int[] masks = {};

  private int maskCount;

  /** The end of no entries and no masks; then each row's first atom and its two ends. */
  private int[] rows = new int[ROW];

  void clear() {
    rowCount = 0;
    entryCount = 0;
    maskCount = 0;
  }

  int slot(int row) {
    return rows[ROW * row + ROW];
  }

  /** A row's entries run from here to the next row's. */
  int firstEntry(int row) {
    return rows[ROW * row + 1];
  }

  /** A row's masks run from here to the next row's. */
  int firstMask(int row) {
    return rows[ROW * row + 2];
  }

  int mask(int number) {
    return masks[number];
  }

  void reserveEntries(int more) {
    entries = withRoom(entries, entryCount + more);
  }

  /** Masks a cluster's entry in the row at hand, if it has one. The others keep their order. */
  void mask(int clusterStart, int lanes, int rowEnd) {
    int front = entryCount + maskCount - firstMask(rowCount);
    int found = Arrays.binarySearch(entries, front, rowEnd, clusterStart);
    if (found >= 0) {
      System.arraycopy(entries, front, entries, front + 1, found - front);
      entries[front] = clusterStart;
      masks = withRoom(masks, maskCount + 1);
      masks[maskCount++] = lanes;
    }
  }

  void endRow(int slot, int end) {
    rowCount++;
    rows = withRoom(rows, ROW * rowCount + ROW);
    rows[ROW * rowCount] = slot;
    rows[ROW * rowCount + 1] = end;
    rows[ROW * rowCount + 2] = maskCount;
    entryCount = end;
  }

  private static int[] withRoom(int[] values, int length) {
    return length <= values.length ? values : Arrays.copyOf(values, length + length / 4);
  }
}
