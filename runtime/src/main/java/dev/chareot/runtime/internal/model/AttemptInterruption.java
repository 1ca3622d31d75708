package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.RunFailedException;

/**
 * The cause of an attempt's failure, when it is no fault of the program's and another may follow.
 */
public final class AttemptInterruption extends RuntimeException {
  private final boolean planned;

  private AttemptInterruption(boolean planned) {
    super(null, null, false, false);
    this.planned = planned;
  }

  /** A JVM is gone, with all that it had done since the last checkpoint. */
  public static RunFailedException loss(String jvm, String reason) {
    return new RunFailedException("lost " + jvm + ": " + reason, new AttemptInterruption(false));
  }

  /** A checkpoint has just been taken, so that a JVM can join or leave. */
  public static RunFailedException regrouping() {
    return new RunFailedException("the run is regrouping", new AttemptInterruption(true));
  }

  public boolean planned() {
    return planned;
  }
}
