package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A map's keys and values, alternating, in its order of iteration. */
record MapEntries(@Nullable Object[] keysAndValues) {
  static void write(Map<?, ?> map, ObjectSink out) {
    map.forEach(
        (key, value) -> {
          out.reference(key);
          out.reference(value);
        });
  }

  static MapEntries read(ObjectSource in) {
    return new MapEntries(in.remainingReferences());
  }

  int size() {
    return keysAndValues.length / 2;
  }

  @Nullable Object key(int entry) {
    return keysAndValues[2 * entry];
  }

  @Nullable Object value(int entry) {
    return keysAndValues[2 * entry + 1];
  }

  int[] hashCodes() {
    int[] codes = new int[size()];
    Arrays.setAll(codes, entry -> Objects.hashCode(key(entry)));
    return codes;
  }

  /** Fills an empty map, and fails if it would lose an entry. */
  <M extends Map<Object, Object>> M putInto(M map) {
    for (int entry = 0; entry < size(); entry++) {
      map.put(key(entry), value(entry));
    }
    UnreadableException.unless(
        map.size() == size(),
        "keys of a map or a set that differed are now equal; do they depend on a transient field?");
    return map;
  }
}
