package dev.chareot.runtime.internal.network;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Bounded waits while closing. */
final class ShutdownWaits {
  private ShutdownWaits() {}

  /**
   * Waits for a future, up to a limit. An interrupt that ended the run is kept, but does not cut
   * the wait short.
   */
  static void until(Future<?> done, Duration timeout) {
    boolean interrupted = Thread.interrupted();
    try {
      done.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException again) {
      interrupted = true;
    } catch (ExecutionException | TimeoutException givenUp) {
      // Closing goes on all the same.
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
