package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.model.ChareCollection;

/**
 * A collection that is about to start, and the chares that are to be made for it.
 *
 * @param from the first of their indices, which is not 0 if the others have been restored
 */
public record NewCollection(ChareCollection collection, int from, int chares) {
  /** A collection of which so many chares have been restored. Only a group may need more. */
  public static NewCollection after(ChareCollection collection, int restored) {
    int size = collection.layout().denseSize();
    int from = collection.movable() ? size : restored;
    return new NewCollection(collection, from, size - from);
  }
}
