package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.EnumMap;
import java.util.Map;

/** Serializes an {@link EnumMap}, which keeps its enum even when it is empty. */
final class EnumMapSerializer extends TypeSerializer {
  private static final FieldAccessor KEY_TYPE = FieldAccessor.of(EnumMap.class, "keyType");

  EnumMapSerializer() {
    super(EnumMap.class, Kind.LINKABLE);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.reference(KEY_TYPE.get(value));
    MapEntries.write((Map<?, ?>) value, out);
  }

  @Override
  public Object read(ObjectSource in) {
    return build(in);
  }

  @SuppressWarnings("unchecked") // The map checks both the class and its keys.
  private static <E extends Enum<E>> Object build(ObjectSource in) {
    Map<?, ?> map = new EnumMap<E, Object>((Class<E>) in.reference(Class.class));
    return MapEntries.read(in).putInto((Map<Object, Object>) map);
  }
}
