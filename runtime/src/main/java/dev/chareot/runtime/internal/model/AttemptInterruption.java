package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.RunFailedException;

/**
 * Marks an attempt that ended because a JVM was lost, joined or left. The program is not at fault,
 * so the supervisor may start another attempt.
 */
public final class AttemptInterruption extends RuntimeException {
  private final boolean planned;

  private AttemptInterruption(boolean planned) {
    super(null, null, false, false);
    this.planned = planned;
  }

  /** Returns the failure for a lost JVM, whose work since the last checkpoint is lost with it. */
  public static RunFailedException loss(String jvm, String reason) {
    return new RunFailedException("lost " + jvm + ": " + reason, new AttemptInterruption(false));
  }

  /**
   * Returns the failure that ends an attempt just after a checkpoint, so that a JVM can join or
   * leave.
   */
  public static RunFailedException regrouping() {
    return new RunFailedException("the run is regrouping", new AttemptInterruption(true));
  }

  public boolean planned() {
    return planned;
  }
}
