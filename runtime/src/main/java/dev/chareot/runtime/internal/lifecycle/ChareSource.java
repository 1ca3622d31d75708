package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.List;

/** Where one JVM gets the first chares of a collection. The workers of the JVM share it. */
interface ChareSource {
  /**
   * Hands over the chares that start on a worker, as far as this JVM has made them.
   *
   * @param from the first index that is wanted; a group that grows has the earlier ones already
   */
  List<Resident> takeFor(int worker, int from);

  /** Hands over, on the root, the chares that must be sent to their workers. */
  default List<Resident> takeShipments(int from) {
    return List.of();
  }

  /** Notes the classes that this collection's chares may hold, so that saved ones are let in. */
  default void learnTypes(int worker) {}
}
