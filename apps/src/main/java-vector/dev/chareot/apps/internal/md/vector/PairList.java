package dev.chareot.apps.internal.md.vector;

import dev.chareot.apps.internal.md.system.Prefetch;
import java.util.Arrays;

/**
 * One compute's pair list. It has a row for each two atoms of the first patch, and the row has an
 * entry for each cluster of the second patch that is near either atom.
 *
 * <p>Few entries have lanes to exclude. Those come first in their row, and each has a mask.
 *
 * <p>A small compute spends much of its time waiting for its list to reach the cache, so all of it
 * is in one array, in the order of use. The array is reused from one build to the next.
 */
final class PairList {
  static final int MASK_BITS = 16;

  /** A row's header: its first atom's slot, the end of its entries and the end of its masks. */
  private static final int HEADER = 3;

  /** How much of a list is prefetched. The CPU follows a longer one by itself. */
  private static final int MAX_PREFETCHED = 2048;

  /** One of the compute's two patches. */
  enum Side {
    FIRST,
    SECOND
  }

  /**
   * For each side, the first slots of the clusters that can get a force; then the rows. A row has
   * its header, then for each entry the index at which its cluster's positions start, and then the
   * masks: for each of the row's atoms, a bit for each excluded lane.
   */
  int[] values = {};

  /** Where the first row starts. */
  int firstRow;

  /** Where the last row ends, and one that is being built starts. */
  int end;

  private int firstSideClusters;
  private int touchedFirst;
  private int touchedSecond;

  /** The masks of the row that is being built. */
  private int maskCount;

  /** Empties the list, for patches with these numbers of clusters. */
  void clear(int firstClusters, int secondClusters) {
    firstSideClusters = firstClusters;
    firstRow = firstClusters + secondClusters;
    end = firstRow;
    reserveRow(0);
  }

  void prefetch() {
    Prefetch.lines(values, Math.min(end, MAX_PREFETCHED));
  }

  int firstTouched(Side side) {
    return side == Side.FIRST ? 0 : firstSideClusters;
  }

  int touchedCount(Side side) {
    return side == Side.FIRST ? touchedFirst : touchedSecond;
  }

  void setTouched(TouchedClusters first, TouchedClusters second) {
    touchedFirst = first.writeSlots(values, firstTouched(Side.FIRST));
    touchedSecond = second.writeSlots(values, firstTouched(Side.SECOND));
  }

  int slot(int row) {
    return values[row];
  }

  static int firstEntry(int row) {
    return row + HEADER;
  }

  /** Where a row's entries end and its masks start. */
  int firstMask(int row) {
    return values[row + 1];
  }

  /** Where a row's masks end and the next row starts. */
  int nextRow(int row) {
    return values[row + 2];
  }

  /** Makes room for a row with this many entries, each with a mask. */
  void reserveRow(int entries) {
    int length = end + HEADER + 2 * entries;
    if (length > values.length) {
      values = Arrays.copyOf(values, length + length / 4);
    }
  }

  /**
   * Gives a mask to a cluster's entry in the current row, if there is one, and moves it ahead of
   * the unmasked entries. Those keep their order.
   */
  void mask(int clusterStart, int lanes, int entriesEnd) {
    int front = firstEntry(end) + maskCount;
    int found = Arrays.binarySearch(values, front, entriesEnd, clusterStart);
    if (found >= 0) {
      System.arraycopy(values, front, values, front + 1, found - front);
      values[front] = clusterStart;
      values[entriesEnd + maskCount++] = lanes;
    }
  }

  void endRow(int slot, int entriesEnd) {
    values[end] = slot;
    values[end + 1] = entriesEnd;
    values[end + 2] = entriesEnd + maskCount;
    end = entriesEnd + maskCount;
    maskCount = 0;
  }
}
