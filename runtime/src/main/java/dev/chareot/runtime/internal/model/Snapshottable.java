package dev.chareot.runtime.internal.model;

import java.util.function.Consumer;

/** A protocol whose state goes into checkpoints. */
public interface Snapshottable {
  /**
   * Called on every worker, while it is paused and no message is on its way. The items are
   * serialized before the worker goes on, so they may be live state.
   *
   * @throws AbortException if the state cannot be saved at this moment
   */
  void save(Consumer<Object> shard);

  /**
   * Called on the root, with what all workers saved. The run may now have other workers.
   *
   * @param done to be run on the root, once the state is back on every worker
   */
  void restore(SavedItems items, Runnable done);
}
