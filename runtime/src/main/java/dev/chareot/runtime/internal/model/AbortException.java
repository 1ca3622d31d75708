package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.TypeTag;

/** Ends a run with a message that is complete as it stands. */
@TypeTag("chareot.abort")
public class AbortException extends RuntimeException {
  public AbortException(String message) {
    super(message, null, false, false);
  }
}
