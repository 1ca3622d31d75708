package dev.chareot.balancers.internal.graph;

/**
 * Positions grouped by key: those with key {@code k} are {@code items[starts[k]]} up to, but not
 * including, {@code items[starts[k + 1]]}, in rising order.
 */
public record Groups(int[] starts, int[] items) {
  /** Groups the first {@code length} positions of {@code keys}, each a key below {@code count}. */
  public static Groups byKey(int[] keys, int length, int count) {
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
    return new Groups(starts, items);
  }

  /** The number of positions with a key. */
  public int size(int key) {
    return starts[key + 1] - starts[key];
  }

  /** The {@code rank}th position with a key. */
  public int item(int key, int rank) {
    return items[starts[key] + rank];
  }
}
