package dev.chareot.runtime.internal.model;

import dev.chareot.runtime.Shape;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** How a collection names its chares and where they start. */
public sealed interface CollectionLayout {
  /** The number of indices; 0 if chares are named by key. */
  default int denseSize() {
    return 0;
  }

  /**
   * An array.
   *
   * @param leader the array that this one is bound to
   */
  record Dense(Shape shape, InitialPlacement placement, @Nullable ChareCollection leader)
      implements CollectionLayout {
    @Override
    public int denseSize() {
      return shape.size();
    }
  }

  /** A group, whose member i stays on processor i, or in JVM i. */
  record Fixed(GroupMembers members, boolean perJvm) implements CollectionLayout {

    @Override
    public int denseSize() {
      return members.size();
    }
  }

  /** A map, whose keys are hashed to processors. */
  record Sparse(ToIntFunction<@Nullable Object> keyHash) implements CollectionLayout {}

  /** Single chares, whose home is the processor that created them. */
  record Singles() implements CollectionLayout {}
}
