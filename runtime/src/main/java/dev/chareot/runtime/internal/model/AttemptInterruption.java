package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.RunFailedException;

/**
 * Marks an attempt that ended because a JVM was lost. The program is not at fault, so the
 * supervisor may start another attempt.
 */
public final class AttemptInterruption extends RuntimeException {
  private AttemptInterruption() {
    super(null, null, false, false);
  }

  /** Returns the failure for a lost JVM, whose work since the last checkpoint is lost with it. */
  public static RunFailedException loss(String jvm, String reason) {
    return new RunFailedException("lost " + jvm + ": " + reason, new AttemptInterruption());
  }
}
