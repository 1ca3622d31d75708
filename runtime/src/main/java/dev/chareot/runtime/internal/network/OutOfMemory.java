package dev.chareot.runtime.internal.network;

import org.jspecify.annotations.Nullable;

/** Recognises a lack of memory, and keeps back enough of the heap to tell other JVMs of it. */
public final class OutOfMemory {
  private static final long MEGABYTE = 1 << 20;
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final int CAUSES_SEARCHED = 10;

  /** G1 allocates only in wholly free regions, which have 1/2048 of the heap, from 1 to 32 MB. */
  private static final long RESERVE_BYTES =
      Math.max(3 * MEGABYTE, Math.min(HEAP_BYTES / 1024, 64 * MEGABYTE));

  static final String REASON =
      "it ran out of memory with a heap of " + HEAP_BYTES / MEGABYTE + " MB";

  private byte @Nullable [] reserve = new byte[(int) RESERVE_BYTES];

  OutOfMemory() {}

  /** The error behind a failure, if it was a lack of memory. This allocates nothing. */
  public static @Nullable OutOfMemoryError behind(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < CAUSES_SEARCHED; depth++) {
      if (cause instanceof OutOfMemoryError error) {
        return error;
      }
      cause = cause.getCause();
    }
    return null;
  }

  /** Frees the reserve, and returns whether that was yet to be done. */
  boolean release() {
    boolean held = reserve != null;
    reserve = null;
    return held;
  }
}
