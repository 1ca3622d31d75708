package dev.chareot.runtime.internal.transport;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * The spanning tree of workers, along which run-wide protocols talk. A JVM's first worker is the
 * parent of its others, and of the first workers of up to four JVMs. Only the root starts a
 * broadcast or a query, and the answer never comes before the call has returned.
 */
public interface Tree {
  /** The worker at the top. It is in the program's JVM, and coordinates the run. */
  int ROOT = 0;

  boolean isRoot();

  /** Sends an envelope straight to the root. */
  void sendToRoot(Envelope<?> envelope);

  /** Sends an envelope down to every worker, the root included. */
  void broadcast(Envelope<?> envelope);

  /** Asks every worker, and later hands over the combined answer. */
  <T> void reduce(CombiningQuery<?, T> query, Consumer<T> then);

  /** Asks every worker, and later hands over the answers in the workers' order. */
  <T> void gather(AsyncQuery<?, T> query, Consumer<List<T>> then);

  /** As {@link #gather}, with a query of its own for each worker. */
  <T> void scatterGather(IntFunction<? extends AsyncQuery<?, T>> queries, Consumer<List<T>> then);
}
