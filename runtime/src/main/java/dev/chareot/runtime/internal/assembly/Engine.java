package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.invocation.Interceptor;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.program.ProgramDriver;
import dev.chareot.runtime.internal.serialization.MovableTypes;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Drives the workers of one attempt, and is their transport and their clock. */
public interface Engine extends ProgramDriver, Clock {
  void start(List<Worker> workers);

  /**
   * Called as the program's setup ends, and before each of its sends. On the leader it returns once
   * every JVM has all that the program has made. Elsewhere the program stays in it to the end.
   */
  default void shareDefinitions() {}

  /** For one worker: turns its readings of {@link #nanoTime} into the time that counts as load. */
  default LongUnaryOperator newLoadClock() {
    return LongUnaryOperator.identity();
  }

  /** Called once, before the workers are made. */
  default Interceptor newInterceptor(MovableTypes types) {
    return Interceptor.NONE;
  }

  /** Stops the workers of a run that has ended or failed. */
  void stop();
}
