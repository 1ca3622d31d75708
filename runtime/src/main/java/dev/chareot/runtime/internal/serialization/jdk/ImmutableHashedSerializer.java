package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Serializes what {@code Set.of} and {@code Map.of} make. Each JVM draws their order for itself.
 */
final class ImmutableHashedSerializer extends HashedSerializer {
  ImmutableHashedSerializer(Class<?> type) {
    super(type);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    if (value instanceof Map<?, ?> map) {
      MapEntries.write(map, out);
      return;
    }
    for (Object element : (Set<?>) value) {
      out.reference(element);
      out.reference(null);
    }
  }

  @Override
  Function<int[], Object> parse(MapEntries entries, ObjectSource in) {
    boolean set = Set.class.isAssignableFrom(type());
    return hashCodes -> {
      Map<Object, Object> map = entries.putInto(new LinkedHashMap<>());
      return set ? Set.of(map.keySet().toArray()) : Map.copyOf(map);
    };
  }
}
