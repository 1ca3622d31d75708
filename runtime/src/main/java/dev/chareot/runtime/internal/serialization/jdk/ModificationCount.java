package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import org.jspecify.annotations.Nullable;

/** Carries a container's count of changes, by which its views tell whether they are still valid. */
final class ModificationCount {
  private final @Nullable FieldAccessor field;

  ModificationCount(Class<?> container) {
    this.field = FieldAccessor.find(container, "modCount").orElse(null);
  }

  void write(Object container, ObjectSink out) {
    out.bytes().writeVarInt(field == null ? 0 : field.getInt(container), true);
  }

  <T> T restore(T container, ObjectSource in) {
    int count = in.bytes().readVarInt(true);
    if (field != null) {
      field.setBits(container, count);
    }
    return container;
  }
}
