package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.invocation.Interceptor;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.program.ProgramDriver;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Drives the workers of one attempt, and is their transport and their clock. */
public interface Engine extends ProgramDriver, Clock {
  void start(List<Worker> workers);

  /**
   * Makes sure that every JVM has the collections and read-only values that the program has made.
   * It is called as the setup ends, and before each send. In a follower it does not return: the
   * program's thread waits here until the attempt ends.
   */
  default void shareDefinitions() {}

  /**
   * Returns a new function, for one worker, that turns readings of {@link #nanoTime} into the time
   * that counts as load.
   */
  default LongUnaryOperator newLoadClock() {
    return LongUnaryOperator.identity();
  }

  /** Returns the run's interceptor. It is called once, before the workers are made. */
  default Interceptor newInterceptor(SerializerRegistry types) {
    return Interceptor.NONE;
  }

  /** Stops the workers of a run that has ended or failed. */
  void stop();
}
