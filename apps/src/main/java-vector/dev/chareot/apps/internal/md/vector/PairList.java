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

  /**
   * Ends the list, by noting the clusters that can get a force. A compute reaches only the side of
   * a patch that faces its other one, so these are often fewer than half.
   *
   * @param onePatch whether both sides have the same atoms, and end up with one array of forces
   */
  void findTouched(boolean onePatch) {
    // A cluster's mark is at its start in vectors, which is cheaper to find than its number.
    boolean[] first = new boolean[3 * firstSideClusters];
    boolean[] second = onePatch ? first : new boolean[3 * (firstRow - firstSideClusters)];
    for (int row = firstRow; row < end; row = nextRow(row)) {
      first[3 * (slot(row) >> SimdLayout.WIDTH_BITS)] = true;
      for (int entry = firstEntry(row), last = firstMask(row); entry < last; entry++) {
        second[values[entry] >> SimdLayout.WIDTH_BITS] = true;
      }
    }
    touchedFirst = writeSlots(first, firstTouched(Side.FIRST));
    touchedSecond = writeSlots(second, firstTouched(Side.SECOND));
  }

  private int writeSlots(boolean[] marks, int from) {
    int count = 0;
    for (int cluster = 0; 3 * cluster < marks.length; cluster++) {
      values[from + count] = cluster * SimdLayout.WIDTH;
      count += marks[3 * cluster] ? 1 : 0;
    }
    return count;
  }

  /** Becomes the part of a longer list that is within a shorter reach, in the same order. */
  void prune(PairList outer, NearClusters near) {
    clear(outer.firstSideClusters, outer.firstRow - outer.firstSideClusters);
    System.arraycopy(outer.values, 0, values, 0, firstRow);
    touchedFirst = outer.touchedFirst;
    touchedSecond = outer.touchedSecond;
    for (int row = outer.firstRow; row < outer.end; row = outer.nextRow(row)) {
      reserveRow(outer.firstMask(row) - firstEntry(row));
      int entriesEnd =
          near.select(
              outer.slot(row),
              outer.values,
              firstEntry(row),
              outer.firstMask(row),
              values,
              firstEntry(end));
      if (entriesEnd > firstEntry(end)) {
        keepMasks(outer, row, entriesEnd);
        endRow(outer.slot(row), entriesEnd);
      }
    }
  }

  private void keepMasks(PairList outer, int row, int entriesEnd) {
    int entry = firstEntry(row);
    for (int mask = outer.firstMask(row); mask < outer.nextRow(row); mask++, entry++) {
      int kept = firstEntry(end) + maskCount;
      if (kept < entriesEnd && values[kept] == outer.values[entry]) {
        values[entriesEnd + maskCount++] = outer.values[mask];
      }
    }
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
