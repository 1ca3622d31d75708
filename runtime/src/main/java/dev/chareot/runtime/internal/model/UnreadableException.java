package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.TypeTag;

/** Thrown when bytes from another JVM or from a checkpoint do not fit this program. */
@TypeTag("chareot.unreadable-data")
public final class UnreadableException extends AbortException {
  public UnreadableException(String cause) {
    super(cause);
  }

  /** Wraps a failure to read bytes, keeping the first line of its root cause. */
  public static UnreadableException because(Throwable failed) {
    Throwable cause = failed;
    while (cause.getCause() != null && !(cause instanceof AbortException)) {
      cause = cause.getCause();
    }
    String text =
        cause instanceof AbortException ? String.valueOf(cause.getMessage()) : cause.toString();
    return new UnreadableException(text.lines().findFirst().orElse(""));
  }

  public static void unless(boolean valid, String cause) {
    if (!valid) {
      throw new UnreadableException(cause);
    }
  }
}
