package dev.chareot.runtime.internal.callbacks;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * A chain of fields that starts at a callback. What a lambda captures is in fields too.
 *
 * @param parent null for a field of the callback itself
 */
record FieldPath(@Nullable FieldPath parent, Field field) {
  /** The value at the end of the chain, or null if the chain breaks before it. */
  @Nullable Object read(Object callback) {
    Object owner = parent == null ? callback : parent.read(callback);
    if (!field.getDeclaringClass().isInstance(owner)) {
      return null;
    }
    try {
      return field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
