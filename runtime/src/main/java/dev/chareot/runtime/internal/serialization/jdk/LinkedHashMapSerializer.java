package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Serializes a {@link LinkedHashMap}, in order of insertion or of access. */
final class LinkedHashMapSerializer extends HashedSerializer {
  private static final FieldAccessor ACCESS_ORDER =
      FieldAccessor.of(LinkedHashMap.class, "accessOrder");
  private static final float LOAD_FACTOR = 0.75f;

  LinkedHashMapSerializer() {
    super(LinkedHashMap.class);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.bytes().writeBoolean(ACCESS_ORDER.getBits(value) != 0);
    MapEntries.write((Map<?, ?>) value, out);
  }

  @Override
  Function<int[], Object> parse(MapEntries entries, ObjectSource in) {
    boolean accessOrder = in.bytes().readBoolean();
    return hashCodes ->
        entries.putInto(new LinkedHashMap<>(entries.size(), LOAD_FACTOR, accessOrder));
  }
}
