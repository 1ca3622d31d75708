package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.worker.Worker;

/**
 * Anything sent to a worker. Envelopes may overtake one another. Only those from the program to the
 * root are sure to stay in one JVM, so all others are plain data and never lambdas.
 */
@FunctionalInterface
public interface Envelope {
  /** Acts on the receiving worker, on its thread. */
  void openAt(Worker worker);

  /** Whether quiescence detection counts this envelope. Only its own probes are left out. */
  default boolean counted() {
    return true;
  }
}
