package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.IdentityHashMap;
import java.util.Map;

/** Serializes an {@link IdentityHashMap}. Its keys are new objects, so its order is new too. */
final class IdentityMapSerializer extends TypeSerializer {
  IdentityMapSerializer() {
    super(IdentityHashMap.class, Kind.LINKABLE);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    MapEntries.write((Map<?, ?>) value, out);
  }

  @Override
  public Object read(ObjectSource in) {
    return MapEntries.read(in).putInto(new IdentityHashMap<>());
  }
}
