package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import java.util.HashSet;
import java.util.List;
import java.util.TreeSet;

/** Serializes an {@code Object}. The JDK's sets keep two as markers, which must stay themselves. */
final class PlainObjectSerializer extends Serializer {
  private static final List<Object> MARKERS =
      List.of(
          JvmInternals.staticValue(HashSet.class, "PRESENT"),
          JvmInternals.staticValue(TreeSet.class, "PRESENT"));

  PlainObjectSerializer() {
    super(Object.class, Kind.LEAF);
  }

  @Override
  public void write(Object value, Sink out) {
    out.writeCount(MARKERS.indexOf(value) + 1);
  }

  @Override
  public Object read(Source in) {
    int marker = in.readCount();
    return marker == 0 ? new Object() : MARKERS.get(marker - 1);
  }
}
