package dev.chareot.balancers.internal.assignment;

import java.util.Arrays;

/** The chares on each processor, in no order. Adding or removing one takes constant time. */
public final class CharesByProcessor {
  private static final int[] NONE = {};

  private final int[][] chares;
  private final int[] counts;
  private final int[] rankOf;

  public CharesByProcessor(int chareCount, int processors) {
    chares = new int[processors][];
    counts = new int[processors];
    rankOf = new int[chareCount];
    Arrays.fill(chares, NONE);
  }

  /** The number of chares on a processor. */
  public int count(int processor) {
    return counts[processor];
  }

  /** One of a processor's chares, by its rank among them. */
  public int get(int processor, int rank) {
    return chares[processor][rank];
  }

  /**
   * A new array of up to {@code most} of a processor's chares, roughly the latest arrivals first.
   */
  int[] latest(int processor, int most) {
    int[] some = new int[Math.min(most, counts[processor])];
    Arrays.setAll(some, rank -> chares[processor][counts[processor] - 1 - rank]);
    return some;
  }

  public void add(int processor, int chare) {
    int rank = counts[processor]++;
    if (rank == chares[processor].length) {
      chares[processor] = Arrays.copyOf(chares[processor], 2 * rank + 2);
    }
    chares[processor][rank] = chare;
    rankOf[chare] = rank;
  }

  public void remove(int processor, int chare) {
    int last = chares[processor][--counts[processor]];
    chares[processor][rankOf[chare]] = last;
    rankOf[last] = rankOf[chare];
  }
}
