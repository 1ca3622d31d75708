package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import java.util.IdentityHashMap;
import java.util.Map;

/** Serializes an {@link IdentityHashMap}. Its keys are new objects, so its order is new too. */
final class IdentityMapSerializer extends Serializer {
  IdentityMapSerializer() {
    super(IdentityHashMap.class, Kind.LINKABLE);
  }

  @Override
  public void write(Object value, Sink out) {
    MapEntries.write((Map<?, ?>) value, out);
  }

  @Override
  public Object read(Source in) {
    return MapEntries.read(in).putInto(new IdentityHashMap<>());
  }
}
