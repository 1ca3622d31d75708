package dev.chareot.runtime.internal.coordination;

import dev.chareot.runtime.internal.model.Clock;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Limits the wait for messages to drain, because chares that do not sync may keep each other busy
 * for ever. The frames of a plan in levels must drain too, but that ends, so its time does not
 * count.
 */
public final class DrainDeadline {
  public static final String NOT_DRAINED = "chares that do not sync were still busy after a minute";

  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Clock clock;
  private final LongSupplier wallNanosSincePlan;

  /**
   * Creates the deadline of one attempt.
   *
   * @param wallNanosSincePlan gives the time since a plan last kept the run from draining
   */
  public DrainDeadline(Clock clock, LongSupplier wallNanosSincePlan) {
    this.clock = clock;
    this.wallNanosSincePlan = wallNanosSincePlan;
  }

  /** Whether a wait that began at some time is to be given up. */
  public boolean hasPassed(long beganWallNanos) {
    return Math.min(clock.wallNanos() - beganWallNanos, wallNanosSincePlan.getAsLong())
        > TIMEOUT.toNanos();
  }
}
