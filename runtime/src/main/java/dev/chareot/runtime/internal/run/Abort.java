package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.TypeTag;

/** Ends a run with a message that is complete as it stands. */
@TypeTag("chareot.abort")
public class Abort extends RuntimeException {
  public Abort(String message) {
    super(message, null, false, false);
  }
}
