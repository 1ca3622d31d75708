package dev.chareot.runtime.internal.callbacks;

import dev.chareot.runtime.internal.model.ChareReference;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Reads a {@link FieldPath} without reflection or boxing, since every contribution does so. */
final class FieldPathReader {
  private final @Nullable FieldPathReader parent;
  private final Class<?> ownerType;
  private final FieldAccessor field;

  FieldPathReader(FieldPath path) {
    this.parent = path.parent() == null ? null : new FieldPathReader(path.parent());
    this.ownerType = path.field().getDeclaringClass();
    this.field = new FieldAccessor(path.field());
  }

  /** The value at the end of the chain, or null if the chain breaks before it. */
  @Nullable Object read(Object callback) {
    Object owner = ownerIn(callback);
    return owner == null ? null : field.get(owner);
  }

  /**
   * Whether the chain ends at a value that {@link #read} gave earlier, or at an equal plain one.
   */
  @SuppressWarnings("ReferenceEquality") // A program's own equals may be slow, or too lenient.
  boolean holds(Object callback, @Nullable Object earlier) {
    Object owner = ownerIn(callback);
    if (owner == null || earlier == null) {
      return read(callback) == earlier;
    }
    if (field.primitive() != null) {
      return field.getBits(owner) == PrimitiveType.bitsOf(earlier);
    }
    Object value = field.get(owner);
    return value == earlier || (isPlain(earlier) && earlier.equals(value));
  }

  private @Nullable Object ownerIn(Object callback) {
    Object owner = parent == null ? callback : parent.read(callback);
    return ownerType.isInstance(owner) ? owner : null;
  }

  private static boolean isPlain(Object value) {
    return value instanceof Number || value instanceof String || value instanceof ChareReference;
  }
}
