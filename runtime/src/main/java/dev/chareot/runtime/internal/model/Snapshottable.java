package dev.chareot.runtime.internal.model;

import java.util.function.Consumer;

/** A protocol whose state goes into checkpoints, and on to the workers of a new roster. */
public interface Snapshottable {
  /**
   * Saves this worker's state, but for its chares. The worker is paused and no message is in
   * flight. The items are serialized before the worker continues, so they may be live state.
   *
   * @throws AbortException if the state cannot be saved at this moment
   */
  void save(Consumer<Object> shard);

  /** As {@link #save}, for a worker that ends here while the program goes on. */
  default void handOver(Consumer<Object> successor) {
    save(successor);
  }

  /**
   * Restores the state from what all workers saved. It is called on the root only, once the chares
   * are in place, because the run may now have other workers.
   *
   * @param done to be run on the root, once the state is back on every worker
   */
  void restore(SavedItems items, Runnable done);
}
