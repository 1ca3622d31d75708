package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.HashSet;
import java.util.List;
import java.util.TreeSet;

/** Serializes an {@code Object}. The JDK's sets keep two as markers, which must stay themselves. */
final class PlainObjectSerializer extends TypeSerializer {
  private static final List<Object> MARKERS =
      List.of(
          JvmInternals.staticValue(HashSet.class, "PRESENT"),
          JvmInternals.staticValue(TreeSet.class, "PRESENT"));

  PlainObjectSerializer() {
    super(Object.class, Kind.LEAF);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.writeCount(MARKERS.indexOf(value) + 1);
  }

  @Override
  public Object read(ObjectSource in) {
    int marker = in.readCount();
    return marker == 0 ? new Object() : MARKERS.get(marker - 1);
  }
}
