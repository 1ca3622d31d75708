package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/** Derives the ids that name chares from one phase to the next, and matches chares by them. */
public final class ChareIds {
  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final int NONE = -1;

  private ChareIds() {}

  /**
   * The id of a chare that was given none: a hash of its collection's name, plus its index. The
   * empty name hashes to 0. Recordings rely on this staying as it is.
   */
  public static long derived(String collection, int index) {
    long hash = 0;
    for (int i = 0; i < collection.length(); i++) {
      hash = (hash + collection.charAt(i)) * HASH_MULTIPLIER;
      hash ^= hash >>> Integer.SIZE;
    }
    return hash + index;
  }

  /**
   * Puts values that are in the order of some ids into the order of others, with NaN for an id that
   * has no value. Chares that share an id are matched in turn.
   */
  public static double[] reorder(double[] values, long[] ids, long[] wantedIds) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(ids.length | 1);
    int[] firstInBucket = new int[1 << bits];
    int[] nextInBucket = new int[ids.length];
    Arrays.fill(firstInBucket, NONE);
    for (int chare = ids.length - 1; chare >= 0; chare--) {
      int bucket = bucket(ids[chare], bits);
      nextInBucket[chare] = firstInBucket[bucket];
      firstInBucket[bucket] = chare;
    }
    double[] reordered = new double[wantedIds.length];
    for (int chare = 0; chare < wantedIds.length; chare++) {
      int bucket = bucket(wantedIds[chare], bits);
      int before = NONE;
      int match = firstInBucket[bucket];
      while (match != NONE && ids[match] != wantedIds[chare]) {
        before = match;
        match = nextInBucket[match];
      }
      reordered[chare] = match == NONE ? Double.NaN : values[match];
      if (match != NONE && before == NONE) {
        firstInBucket[bucket] = nextInBucket[match];
      } else if (match != NONE) {
        nextInBucket[before] = nextInBucket[match];
      }
    }
    return reordered;
  }

  private static int bucket(long id, int bits) {
    return (int) ((id * HASH_MULTIPLIER) >>> (Long.SIZE - bits));
  }
}
