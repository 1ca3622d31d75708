package dev.chareot.runtime.internal.serialization.graph;

import org.jspecify.annotations.Nullable;

/**
 * The steps of deserializing an object that run the program's code, such as hashing and {@code
 * readObject}. They are deferred until every object of its cycle has been linked.
 */
public interface CycleCompletion {
  /**
   * Indexes a container's keys, unless their hash codes are as they were the last time.
   *
   * @return whether it did anything
   */
  default boolean rehash() {
    return false;
  }

  /** Runs the class's own hooks, once. It returns what {@code readResolve} gives, or the object. */
  default @Nullable Object finish(Object object) {
    return object;
  }

  /** If the object should have been allocated as another class, the serializer that does so. */
  default @Nullable TypeSerializer substitute() {
    return null;
  }
}
