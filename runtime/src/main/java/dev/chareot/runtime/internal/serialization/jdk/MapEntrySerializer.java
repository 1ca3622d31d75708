package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Serializes an entry that was taken from a map. It arrives read-only, as from {@code
 * Map.Entry.copyOf}, so that {@code setValue} fails and does not silently miss the map.
 */
final class MapEntrySerializer extends TypeSerializer {
  static final TypeSerializer INSTANCE = new MapEntrySerializer();

  private MapEntrySerializer() {
    super(Map.Entry.class, Kind.LINKABLE);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.reference(((Map.Entry<?, ?>) value).getKey());
    out.reference(((Map.Entry<?, ?>) value).getValue());
  }

  @Override
  public Object read(ObjectSource in) {
    return new SimpleImmutableEntry<>(in.reference(), in.reference());
  }

  @Override
  public Object allocate(int references) {
    return new SimpleImmutableEntry<>(null, null);
  }

  @Override
  public @Nullable CycleCompletion link(Object empty, ObjectSource in) {
    FieldAccessor.copyFields(SimpleImmutableEntry.class, read(in), empty);
    return null;
  }
}
