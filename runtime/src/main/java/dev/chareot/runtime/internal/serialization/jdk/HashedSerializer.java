package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Serializes a container that hashes its keys, and so can be filled only once they are finished.
 */
abstract class HashedSerializer extends TypeSerializer {
  HashedSerializer(Class<?> type) {
    super(type, Kind.LINKABLE);
  }

  /** Reads the settings, and returns what builds the container from its keys' hash codes. */
  abstract Function<int[], Object> parse(MapEntries entries, ObjectSource in);

  @Override
  public final Object read(ObjectSource in) {
    MapEntries entries = MapEntries.read(in);
    return parse(entries, in).apply(entries.hashCodes());
  }

  @Override
  public final CycleCompletion link(Object empty, ObjectSource in) {
    MapEntries entries = MapEntries.read(in);
    Function<int[], Object> build = parse(entries, in);
    return new CycleCompletion() {
      private int @Nullable [] indexed;
      private boolean lostOrder;

      @Override
      public boolean rehash() {
        int[] hashCodes = entries.hashCodes();
        if (Arrays.equals(hashCodes, indexed)) {
          return false;
        }
        Object built = build.apply(hashCodes);
        adopt(built, empty);
        lostOrder = !built.getClass().isInstance(empty);
        indexed = hashCodes;
        return true;
      }

      @Override
      public @Nullable TypeSerializer substitute() {
        return lostOrder ? orderKeeping() : null;
      }
    };
  }

  /** Reads the same bytes into a class that keeps the order when the hash codes have changed. */
  @Nullable TypeSerializer orderKeeping() {
    return null;
  }
}
