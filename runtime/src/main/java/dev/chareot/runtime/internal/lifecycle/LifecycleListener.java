package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.scheduling.Resident;

/** Hears of the chares that come and go on one worker. */
public interface LifecycleListener {
  /** On the root: the program's collections are about to start. */
  void collectionsStarting();

  /** A chare from a checkpoint is here. */
  void restored(Resident chare);

  void deleted(Resident chare);
}
