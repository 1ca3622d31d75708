package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.EnumSet;
import java.util.Set;

/** Serializes an {@link EnumSet}, which keeps its enum even when it is empty. */
final class EnumSetSerializer extends TypeSerializer {
  private static final FieldAccessor ELEMENT_TYPE = FieldAccessor.of(EnumSet.class, "elementType");

  EnumSetSerializer(Class<?> type) {
    super(type, Kind.LINKABLE);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.reference(ELEMENT_TYPE.get(value));
    ((Set<?>) value).forEach(out::reference);
  }

  @Override
  public Object read(ObjectSource in) {
    return build(in);
  }

  @SuppressWarnings("unchecked") // The set checks both the class and its elements.
  private static <E extends Enum<E>> Set<E> build(ObjectSource in) {
    Set<E> set = EnumSet.noneOf((Class<E>) in.reference(Class.class));
    for (Object element : in.remainingReferences()) {
      set.add((E) element);
    }
    return set;
  }
}
