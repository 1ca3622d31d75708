package dev.chareot.runtime.internal.cluster;

import org.jspecify.annotations.Nullable;

/** Recognises a lack of memory, which ends a JVM's part in a cluster however it surfaces. */
final class OutOfMemoryErrors {
  private static final int CAUSES_SEARCHED = 10;

  private OutOfMemoryErrors() {}

  /** Loads this class early, because loading it needs memory too. */
  static void load() {}

  /** The error behind a failure, if it was a lack of memory. This allocates nothing. */
  static @Nullable OutOfMemoryError behind(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < CAUSES_SEARCHED; depth++) {
      if (cause instanceof OutOfMemoryError error) {
        return error;
      }
      cause = cause.getCause();
    }
    return null;
  }
}
