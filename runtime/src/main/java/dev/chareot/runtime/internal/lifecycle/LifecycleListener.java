package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.scheduling.Resident;

/** Is told of the chares that are restored and deleted on one worker. */
public interface LifecycleListener {
  /** Called on the root just before the program's new collections start. */
  void collectionsStarting();

  /** Called when a chare from a checkpoint is installed on this worker. */
  void restored(Resident chare);

  void deleted(Resident chare);
}
