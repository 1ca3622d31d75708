package dev.chareot.runtime.internal.location;

import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.scheduling.Resident;

/** Is told which chares of collections are on one worker. Single chares are left out. */
public interface ResidentListener {
  /** Called when a chare has been created or restored here, or has arrived. */
  default void added(Resident chare) {}

  /** Called when a chare has left, or been deleted. */
  default void removed(Resident chare) {}

  /** Called once all the first chares of a collection are here. */
  void collectionCreated(ChareCollection collection);
}
