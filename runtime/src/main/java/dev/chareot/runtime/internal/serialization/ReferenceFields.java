package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads, by number, the fields that one class declares and that refer to objects. */
public final class ReferenceFields {
  private static final ClassValue<ReferenceFields> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected ReferenceFields computeValue(Class<?> type) {
          return new ReferenceFields(type);
        }
      };

  private final FieldAccessor[] fields;

  private ReferenceFields(Class<?> type) {
    fields =
        Stream.of(type.getDeclaredFields())
            .filter(
                field -> !Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive())
            .map(FieldAccessor::new)
            .toArray(FieldAccessor[]::new);
  }

  public static ReferenceFields of(Class<?> type) {
    return OF_CLASS.get(type);
  }

  public int count() {
    return fields.length;
  }

  public @Nullable Object read(int field, Object owner) {
    return fields[field].get(owner);
  }
}
