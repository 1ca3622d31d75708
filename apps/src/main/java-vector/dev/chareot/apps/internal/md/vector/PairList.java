package dev.chareot.apps.internal.md.vector;

import java.util.Arrays;

/** One compute's neighbours. Its arrays are kept from one build to the next. */
final class PairList {
  static final int MASK_BITS = 16;
  static final int MASK = (1 << MASK_BITS) - 1;

  /** For each row, the place of its atom and then the end of its entries. */
  int[] rows = {};

  int rowCount;

  /** A cluster's number, above a bit for each of its lanes that is left out. */
  int[] entries = {};

  int entryCount;

  /** Pairs of slots that NBFIX takes out of the vector loop, two in a row. */
  int[] overridden = {};

  int overriddenCount;

  void clear() {
    rowCount = 0;
    entryCount = 0;
    overriddenCount = 0;
  }

  void reserveEntries(int more) {
    entries = withRoom(entries, entryCount + more);
  }

  void endRow(int place, int end) {
    rows = withRoom(rows, 2 * rowCount + 2);
    rows[2 * rowCount] = place;
    rows[2 * rowCount + 1] = end;
    rowCount++;
    entryCount = end;
  }

  void addOverridden(int slot, int other) {
    overridden = withRoom(overridden, 2 * overriddenCount + 2);
    overridden[2 * overriddenCount] = slot;
    overridden[2 * overriddenCount + 1] = other;
    overriddenCount++;
  }

  private static int[] withRoom(int[] array, int length) {
    return length <= array.length ? array : Arrays.copyOf(array, length + length / 2);
  }
}
