package dev.chareot.machine.internal.replay;

/**
 * A list of numbers for each key, in compressed sparse rows. The items of key {@code k} are {@code
 * items[starts[k]]} up to, but not including, {@code items[starts[k + 1]]}.
 */
public record CsrIntLists(int[] starts, int[] items) {
  /** Groups the first {@code pairs} values by their keys, and keeps their order. */
  public static CsrIntLists group(int keyCount, int[] keys, int[] values, int pairs) {
    int[] starts = new int[keyCount + 1];
    for (int pair = 0; pair < pairs; pair++) {
      starts[keys[pair]]++;
    }
    for (int key = 0; key < keyCount; key++) {
      starts[key + 1] += starts[key];
    }
    int[] items = new int[pairs];
    for (int pair = pairs - 1; pair >= 0; pair--) {
      items[--starts[keys[pair]]] = values[pair];
    }
    return new CsrIntLists(starts, items);
  }

  public int size(int key) {
    return starts[key + 1] - starts[key];
  }

  public int get(int key, int position) {
    return items[starts[key] + position];
  }
}
