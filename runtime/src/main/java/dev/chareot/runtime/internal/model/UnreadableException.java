package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.TypeTag;

/** Bytes from another JVM or from a checkpoint do not fit this program. */
@TypeTag("chareot.unreadable-data")
public final class UnreadableException extends AbortException {
  public UnreadableException(String cause) {
    super(cause);
  }

  /** The first line of whatever went wrong while bytes were read. */
  public static UnreadableException because(Throwable failed) {
    Throwable cause = failed;
    while (cause.getCause() != null && !(cause instanceof AbortException)) {
      cause = cause.getCause();
    }
    String text =
        cause instanceof AbortException ? String.valueOf(cause.getMessage()) : cause.toString();
    return new UnreadableException(text.lines().findFirst().orElse(""));
  }

  public static void unless(boolean sound, String cause) {
    if (!sound) {
      throw new UnreadableException(cause);
    }
  }
}
