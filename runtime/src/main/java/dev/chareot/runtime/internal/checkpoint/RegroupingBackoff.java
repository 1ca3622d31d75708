package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.internal.run.Run;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to try a regrouping. A JVM can join or leave only if the run can be saved. If it
 * cannot, the JVM is told why, and the tries that follow take little of the run's time.
 */
final class RegroupingBackoff {
  private static final Duration LEAST_WAIT = Duration.ofSeconds(10);
  private static final int WAIT_PER_TIME_SPENT = 20;

  private final Run run;
  private @Nullable String obstacle;
  private long nextTryNanos;

  RegroupingBackoff(Run run) {
    this.run = run;
  }

  boolean isDue() {
    return !isBackingOff() && run.keeper().waitingJvms().wantsRegrouping();
  }

  private boolean isBackingOff() {
    return obstacle != null && run.wallNanos() - nextTryNanos < 0;
  }

  /** A try that began at this time has failed. */
  void postpone(String cause, long beganNanos) {
    long now = run.wallNanos();
    obstacle = cause;
    nextTryNanos = now + Math.max(LEAST_WAIT.toNanos(), WAIT_PER_TIME_SPENT * (now - beganNanos));
    run.keeper().waitingJvms().postpone(cause);
  }

  /** Answers the JVMs that have asked since the last try, or for which there will be none. */
  void answer(boolean takesNoSteps) {
    if (takesNoSteps) {
      run.keeper().waitingJvms().postpone("none of its chares takes steps");
    } else if (obstacle != null && isBackingOff()) {
      run.keeper().waitingJvms().postpone(obstacle);
    }
  }
}
