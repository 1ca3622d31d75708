package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Serializes a {@link Hashtable} so that it iterates as it did. */
@SuppressWarnings("JdkObsolete") // Programs use it.
final class HashtableSerializer extends HashedSerializer {
  private static final FieldAccessor TABLE = FieldAccessor.of(Hashtable.class, "table");
  private static final FieldAccessor LOAD_FACTOR = FieldAccessor.of(Hashtable.class, "loadFactor");
  private static final FieldAccessor THRESHOLD = FieldAccessor.of(Hashtable.class, "threshold");

  HashtableSerializer() {
    super(Hashtable.class);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    Map<?, ?> map = (Map<?, ?>) value;
    out.writeCapacity(Array.getLength(TABLE.get(map)), map.size());
    out.bytes().writeInt(LOAD_FACTOR.getInt(map));
    // This order is the reverse of iteration within each bin, where a new entry goes first.
    List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
    Collections.reverse(entries);
    for (Map.Entry<?, ?> entry : entries) {
      out.reference(entry.getKey());
      out.reference(entry.getValue());
    }
  }

  @Override
  Function<int[], Object> parse(MapEntries entries, ObjectSource in) {
    int capacity = in.readCapacity(entries.size());
    float loadFactor = in.bytes().readFloat();
    return hashCodes -> {
      Map<Object, Object> map = new Hashtable<>(capacity, loadFactor);
      int threshold = THRESHOLD.getInt(map);
      THRESHOLD.setBits(map, Integer.MAX_VALUE);
      THRESHOLD.setBits(entries.putInto(map), threshold);
      return map;
    };
  }
}
