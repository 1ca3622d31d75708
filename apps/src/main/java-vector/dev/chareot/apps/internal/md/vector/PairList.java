package dev.chareot.apps.internal.md.vector;

import java.util.Arrays;

/**
 * One compute's pair list. It has a row for each two atoms of the first patch, and the row has an
 * entry for each cluster of the second patch that is near either atom. The arrays are reused from
 * one build to the next.
 *
 * <p>Few entries have lanes to exclude. Those come first in their row, and each has a mask.
 */
final class PairList {
  static final int MASK_BITS = 16;
  static final int MASK = (1 << MASK_BITS) - 1;
  private static final int ROW = 3;

  /** For each entry, the index at which its cluster's positions start. */
  int[] entries = {};

  // For each patch, the first slots of the clusters that can get a force from this list.
  int[] touchedFirst = {};
  int[] touchedSecond = {};

  int entryCount;
  int rowCount;

  /** For each masked entry and each of its row's atoms, a bit for each excluded lane. */
  private int[] masks = {};

  private int maskCount;

  /**
   * Three values for each row: its first atom's slot, the end of its entries and the end of its
   * masks. A row of zeros comes first.
   */
  private int[] rows = new int[ROW];

  void clear() {
    rowCount = 0;
    entryCount = 0;
    maskCount = 0;
  }

  int slot(int row) {
    return rows[ROW * row + ROW];
  }

  /** A row's first entry. Its entries end where the next row's start. */
  int firstEntry(int row) {
    return rows[ROW * row + 1];
  }

  /** A row's first mask. Its masks end where the next row's start. */
  int firstMask(int row) {
    return rows[ROW * row + 2];
  }

  int mask(int number) {
    return masks[number];
  }

  void reserveEntries(int more) {
    entries = withRoom(entries, entryCount + more);
  }

  /**
   * Gives a mask to a cluster's entry in the current row, if there is one, and moves it ahead of
   * the unmasked entries. Those keep their order.
   */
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
