package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Serializes a {@link HashSet}, which follows its map if that has become a linked one. A plain
 * set's streams would go through the table, and so in another order than its iterator.
 */
final class HashSetSerializer extends TypeSerializer {
  static final TypeSerializer INSTANCE = new HashSetSerializer(HashSet.class);

  private static final TypeSerializer LINKED = new HashSetSerializer(OrderKeepingSet.class);
  private static final FieldAccessor MAP = FieldAccessor.of(HashSet.class, "map");

  private HashSetSerializer(Class<?> type) {
    super(type, Kind.LINKABLE);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.reference(MAP.get(value));
  }

  @Override
  public Object read(ObjectSource in) {
    Object map = in.reference(HashMap.class);
    Object set = (map instanceof LinkedHashMap ? LINKED : this).allocate(1);
    MAP.set(set, map);
    return set;
  }

  @Override
  public CycleCompletion link(Object empty, ObjectSource in) {
    Object map = in.reference(HashMap.class);
    MAP.set(empty, map);
    return new CycleCompletion() {
      @Override
      public @Nullable TypeSerializer substitute() {
        return map instanceof LinkedHashMap ? LINKED : null;
      }
    };
  }

  @Override
  public String label(Object value, Object reference) {
    return "";
  }

  /** Checkpoints describe it as an object with one field of the JDK's. */
  @Override
  public String schema() {
    return "|map:java.util.HashMap|";
  }
}
