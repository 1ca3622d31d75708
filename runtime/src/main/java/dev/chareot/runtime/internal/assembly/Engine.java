package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.invocation.Interceptor;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.program.ProgramDriver;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.storage.ShardStore;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongUnaryOperator;

/** Drives the workers of one attempt, and is their transport and their clock. */
public interface Engine extends ProgramDriver, Clock {
  /** Called once, after the first workers have started and before the program runs. */
  default void begin(RunContext run) {}

  /** Starts the workers of the run's roster. Any before them must have stopped. */
  void start(List<Worker> workers);

  /** Tells the workers to stop. */
  void stopWorkers();

  /**
   * Runs a task on neither a worker's thread nor the program's, or else between the workers' steps.
   */
  CompletableFuture<?> runAside(Runnable task);

  /**
   * Has the other JVMs take the roster that the run now has, and returns once their new workers
   * have started. This JVM has none meanwhile.
   */
  default void regroup(List<JvmOffer> jvms) {}

  /** The store of a JVM that this engine has workers of. */
  ShardStore storeOf(int jvm);

  /**
   * Makes sure that every JVM has the collections and read-only values that the program has made.
   * It is called as the setup ends, and before each send. In a follower it does not return: the
   * program's thread waits here until the attempt ends.
   */
  default void shareDefinitions() {}

  /** Called when the program has returned, before the run's last wait. */
  default void programReturned() {}

  /** Returns, in the setup of every JVM, what a source gives on the leader. */
  default <T> T fromLeader(Class<T> type, Callable<T> source) throws Exception {
    return source.call();
  }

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

  /** Ends an attempt that has finished or failed, and stops its workers. */
  void stop();
}
