package dev.chareot.balancers.internal.graph;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A list of numbers for each key, in compressed sparse rows. The items of key {@code k} are {@code
 * items[starts[k]]} up to, but not including, {@code items[starts[k + 1]]}.
 */
public record CsrIndex(int[] starts, int[] items) {
  /**
   * For each key below {@code count}, the positions among the first {@code length} of {@code keys}
   * that hold it, in rising order.
   */
  public static CsrIndex byKey(int[] keys, int length, int count) {
    int[] starts = new int[count + 1];
    for (int i = 0; i < length; i++) {
      starts[keys[i]]++;
    }
    for (int key = 0; key < count; key++) {
      starts[key + 1] += starts[key];
    }
    int[] items = new int[length];
    for (int i = length - 1; i >= 0; i--) {
      items[--starts[keys[i]]] = i;
    }
    return new CsrIndex(starts, items);
  }

  /** For each key below {@code count}, the positions of the lists that hold it, in rising order. */
  public static CsrIndex invert(int[][] lists, int count) {
    int length = 0;
    for (int[] list : lists) {
      length += list.length;
    }
    int[] keys = new int[length];
    int[] owners = new int[length];
    int filled = 0;
    for (int list = 0; list < lists.length; list++) {
      System.arraycopy(lists[list], 0, keys, filled, lists[list].length);
      Arrays.fill(owners, filled, filled + lists[list].length, list);
      filled += lists[list].length;
    }
    CsrIndex groups = byKey(keys, length, count);
    for (int i = 0; i < length; i++) {
      groups.items[i] = owners[groups.items[i]];
    }
    return groups;
  }

  /** The number of keys. */
  public int keys() {
    return starts.length - 1;
  }

  /** A key's items, in order. */
  public IntStream stream(int key) {
    return Arrays.stream(items, starts[key], starts[key + 1]);
  }

  /** Whether a key has an item. The key's items must be in rising order. */
  public boolean contains(int key, int item) {
    return Arrays.binarySearch(items, starts[key], starts[key + 1], item) >= 0;
  }

  /** The number of a key's items. */
  public int size(int key) {
    return starts[key + 1] - starts[key];
  }

  /** One of a key's items, by its rank among them. */
  public int item(int key, int rank) {
    return items[starts[key] + rank];
  }
}
