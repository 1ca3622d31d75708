package dev.chareot.apps.internal.md.system;

/**
 * Brings an array into the cache before it is used. Java has no prefetch instruction, but a loop
 * that only reads one value of each cache line has many misses in flight at once, where a loop that
 * does real work has few.
 */
public final class Prefetch {
  /** The four-byte values in a cache line. */
  private static final int LINE = 16;

  /**
   * Is almost never written. The chance that it might be keeps the compiler from dropping the
   * reads.
   */
  @SuppressWarnings("UnusedVariable")
  private static int sink;

  private static final int RARE = 0x5EED_CAFE;

  private Prefetch() {}

  public static void lines(int[] values, int length) {
    int bits = 0;
    for (int i = 0; i < length; i += LINE) {
      bits += values[i];
    }
    keep(bits);
  }

  public static void lines(float[] values) {
    int bits = 0;
    for (int i = 0; i < values.length; i += LINE) {
      bits += Float.floatToRawIntBits(values[i]);
    }
    keep(bits);
  }

  private static void keep(int bits) {
    if (bits == RARE) {
      sink = bits;
    }
  }
}
