package dev.chareot.runtime.internal.host;

import dev.chareot.runtime.internal.messaging.Transport;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;

/** Drives the workers of one run, and is their transport and their clock. */
public interface Engine extends Transport {
  void start(List<Worker> workers);

  /** The leader's clock. */
  long nanoTime();

  /** The clock of limits that the user waits out. It is real even under the simulator. */
  default long wallNanos() {
    return System.nanoTime();
  }

  /** How far the leader's clock is ahead of this JVM's. */
  default long clockOffsetNanos() {
    return 0;
  }

  /**
   * Called as the program's setup ends, and before each of its sends. On the leader it returns once
   * every JVM has all that the program has made. Elsewhere the program stays in it to the end.
   */
  default void share() {}

  /** For one worker: turns its readings of {@link #nanoTime} into the time that counts as load. */
  default LongUnaryOperator newLoadClock() {
    return LongUnaryOperator.identity();
  }

  /** Whether workers run only while the program waits. */
  boolean isSimulated();

  /**
   * Holds the program's thread for a short while, or until a condition is true.
   *
   * @return whether it is true
   */
  boolean pauseUntil(BooleanSupplier condition);

  /** Makes a paused program look at its condition again. */
  void wakeProgram();

  /** Stops the workers of a run that has ended or failed. */
  void stop();
}
