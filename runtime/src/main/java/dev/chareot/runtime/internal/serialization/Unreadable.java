package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.run.Abort;

/** Bytes from another JVM or from a checkpoint do not fit this program. */
public final class Unreadable extends Abort {
  Unreadable(String cause) {
    super(cause);
  }
}
