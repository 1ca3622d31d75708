package dev.chareot.runtime.internal.model;

import java.util.function.Consumer;

/** A protocol whose state goes into checkpoints. */
public interface Snapshottable {
  /**
   * Saves this worker's state. The worker is paused and no message is in flight. The items are
   * serialized before the worker continues, so they may be live state.
   *
   * @throws AbortException if the state cannot be saved at this moment
   */
  void save(Consumer<Object> shard);

  /**
   * Restores the state from what all workers saved. It is called on the root only, because the run
   * may now have other workers.
   *
   * @param done to be run on the root, once the state is back on every worker
   */
  void restore(SavedItems items, Runnable done);
}
