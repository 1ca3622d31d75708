package dev.chareot.runtime.internal.model;

/** Tells how much more this JVM's heap could hold. */
public final class FreeHeap {
  /** A collector cannot work in a heap that is fuller than this. */
  private static final double USABLE_SHARE = 0.9;

  private FreeHeap() {}

  /** The free bytes, with garbage counted as used. */
  public static long atLeast() {
    Runtime jvm = Runtime.getRuntime();
    return Math.max(
        0, (long) (USABLE_SHARE * (double) jvm.maxMemory()) - jvm.totalMemory() + jvm.freeMemory());
  }

  /**
   * The free bytes. The garbage is collected first, if they would otherwise be fewer than those
   * wanted.
   */
  public static long forUpTo(long wanted) {
    if (atLeast() < wanted) {
      System.gc();
    }
    return atLeast();
  }
}
