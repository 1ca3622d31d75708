package dev.chareot.runtime.internal.naming;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** How a collection names its chares and where they start. */
public sealed interface Layout {
  /** The number of indices; 0 if chares are named by key. */
  default int denseSize() {
    return 0;
  }

  /** Whether this is the very object that a group was made with, or last given. */
  default boolean hasMember(Resident resident) {
    return false;
  }

  /**
   * An array.
   *
   * @param placement the first processor of each index
   * @param leader the array that this one is bound to
   */
  record Dense(Shape shape, IntUnaryOperator placement, @Nullable ChareCollection leader)
      implements Layout {
    @Override
    public int denseSize() {
      return shape.size();
    }
  }

  /** A group, whose member i stays on processor i, or in JVM i. */
  record Fixed(List<Chare> members, boolean perJvm) implements Layout {
    @Override
    @SuppressWarnings("ReferenceEquality") // A restored member may equal the one it replaces.
    public boolean hasMember(Resident resident) {
      return members.get(resident.denseIndex()) == resident.chare();
    }

    @Override
    public int denseSize() {
      return members.size();
    }
  }

  /** A map, whose keys are hashed to processors. */
  record Sparse() implements Layout {}

  /** Single chares, whose home is the processor that created them. */
  record Singles() implements Layout {}
}
