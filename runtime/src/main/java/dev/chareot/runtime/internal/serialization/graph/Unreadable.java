package dev.chareot.runtime.internal.serialization.graph;

import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.run.Abort;

/** Bytes from another JVM or from a checkpoint do not fit this program. */
@TypeTag("chareot.unreadable-data")
public final class Unreadable extends Abort {
  public Unreadable(String cause) {
    super(cause);
  }

  /** The first line of whatever went wrong while bytes were read. */
  public static Unreadable because(Throwable failed) {
    Throwable cause = failed;
    while (cause.getCause() != null && !(cause instanceof Abort)) {
      cause = cause.getCause();
    }
    String text = cause instanceof Abort ? String.valueOf(cause.getMessage()) : cause.toString();
    return new Unreadable(text.lines().findFirst().orElse(""));
  }

  public static void unless(boolean sound, String cause) {
    if (!sound) {
      throw new Unreadable(cause);
    }
  }
}
