package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import java.util.HashMap;
import java.util.Map;

/** Writes a constant by name, so that a checkpoint outlasts a change of their order. */
public final class EnumSerializer extends Serializer {
  private final Map<String, Object> constants = new HashMap<>();

  public EnumSerializer(Class<?> type) {
    super(type, Kind.LEAF);
    for (Object constant : type.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
  }

  @Override
  public void write(Object value, Sink out) {
    out.bytes().writeString(((Enum<?>) value).name());
  }

  @Override
  public Object read(Source in) {
    String name = in.readText();
    Object constant = constants.get(name);
    if (constant == null) {
      throw new Unreadable(type().getName() + " has no constant " + name);
    }
    return constant;
  }
}
