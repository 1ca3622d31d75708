package dev.chareot.runtime.internal.membership;

import dev.chareot.runtime.internal.model.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to try a regrouping. A JVM can join or leave only if the chares that must move can.
 * If not, the JVM is told why, and the tries that follow take little of the run's time.
 */
final class RegroupingBackoff {
  private static final Duration MIN_BACKOFF = Duration.ofSeconds(10);
  private static final int WAIT_PER_TIME_SPENT = 20;

  private final WaitingJvms waiting;
  private final Clock clock;
  private @Nullable String obstacle;
  private long nextTryNanos;

  RegroupingBackoff(WaitingJvms waiting, Clock clock) {
    this.waiting = waiting;
    this.clock = clock;
  }

  boolean isDue() {
    return !isBackingOff() && waiting.wantsRegrouping();
  }

  private boolean isBackingOff() {
    return obstacle != null && clock.wallNanos() - nextTryNanos < 0;
  }

  /** Notes a try that has failed, and backs off in proportion to the time that it took. */
  void postpone(String cause, long beganNanos) {
    long now = clock.wallNanos();
    obstacle = cause;
    nextTryNanos = now + Math.max(MIN_BACKOFF.toNanos(), WAIT_PER_TIME_SPENT * (now - beganNanos));
    waiting.postpone(cause);
  }

  /**
   * Tells waiting JVMs why they must wait, if the run is backing off or will never reach a barrier.
   */
  void answer(boolean takesNoSteps) {
    if (takesNoSteps) {
      waiting.postpone("none of its chares takes steps");
    } else if (obstacle != null && isBackingOff()) {
      waiting.postpone(obstacle);
    }
  }
}
