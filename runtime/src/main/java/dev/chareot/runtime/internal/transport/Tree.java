package dev.chareot.runtime.internal.transport;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The spanning tree of workers, along which run-wide protocols talk. */
public interface Tree {
  /** The worker at the top. It is in the program's JVM, and coordinates the run. */
  int ROOT = 0;

  boolean isRoot();

  void sendToRoot(Envelope<?> envelope);

  /** Sends an envelope to every worker, this one included. */
  void broadcast(Envelope<?> envelope);

  /**
   * Sends a query from the root to every worker, and later hands over the answers in the workers'
   * order.
   */
  default <T> void gather(Query<?, T> query, Consumer<List<T>> then) {
    scatterGather(worker -> query, then);
  }

  /** As {@link #gather}, with a query of its own for each worker. */
  <T> void scatterGather(IntFunction<? extends Query<?, T>> queries, Consumer<List<T>> then);
}
