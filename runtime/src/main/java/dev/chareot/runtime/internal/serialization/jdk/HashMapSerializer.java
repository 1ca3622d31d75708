package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.function.Function;

/**
 * Serializes a {@link HashMap} with the layout of its table, so that it iterates as it did, now and
 * after further changes. Keys that hash by identity, as enums do, have other hash codes when they
 * arrive. Their map keeps its order by becoming a {@link LinkedHashMap}.
 */
final class HashMapSerializer extends HashedSerializer {
  private final boolean alwaysLinked;

  HashMapSerializer() {
    this(false);
  }

  private HashMapSerializer(boolean alwaysLinked) {
    super(alwaysLinked ? LinkedHashMap.class : HashMap.class);
    this.alwaysLinked = alwaysLinked;
  }

  @Override
  public void write(Object value, ObjectSink out) {
    HashTableLayout.write((HashMap<?, ?>) value, out);
  }

  @Override
  Function<int[], Object> parse(MapEntries entries, ObjectSource in) {
    HashTableLayout layout = HashTableLayout.read(entries.size(), in);
    return hashCodes ->
        !alwaysLinked && layout.fits(hashCodes)
            ? layout.build(entries, hashCodes)
            : entries.putInto(new LinkedHashMap<>());
  }

  @Override
  TypeSerializer orderKeeping() {
    return new HashMapSerializer(true);
  }
}
