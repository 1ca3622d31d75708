package dev.chareot.runtime.internal.serialization.graph;

import dev.chareot.runtime.internal.model.UnmovableException;
import org.jspecify.annotations.Nullable;

/** What a {@link GraphWriter} does with the objects that it meets. */
public interface WritePolicy {
  /**
   * The serializer of a class. A writer remembers the answer.
   *
   * @throws UnmovableException if there is none
   */
  TypeSerializer serializerOf(Class<?> type);

  /** The text that names a class to a reader; null to attach its serializer instead. */
  default @Nullable String describe(TypeSerializer serializer) {
    return null;
  }

  /** Whether an object is passed beside the bytes, as it is. */
  default boolean attaches(Object value, GraphWriter writer) {
    return false;
  }

  /** An object cannot be written. If this returns, the object is attached instead. */
  default void refuse(Object value, String what, GraphWriter writer) {
    throw new UnmovableException(writer.pathTo(value), what);
  }

  /** Whether the bytes are for a checkpoint, and so must outlast changes to the code. */
  default boolean isStored() {
    return false;
  }
}
