package dev.chareot.runtime.internal.run;

/** Ends a run with a message that is complete as it stands. */
public class Abort extends RuntimeException {
  public Abort(String message) {
    super(message, null, false, false);
  }
}
