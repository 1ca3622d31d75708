package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a constant by its name or its tag, so that a checkpoint outlasts a change of order. */
public final class EnumSerializer extends TypeSerializer {
  private final Map<String, Object> constants = new HashMap<>();
  private final String[] namesByOrdinal;

  public EnumSerializer(Class<?> type) {
    this(type, Map.of());
  }

  private EnumSerializer(Class<?> type, Map<String, String> storedByJavaName) {
    super(type, Kind.LEAF);
    Object[] values = type.getEnumConstants();
    namesByOrdinal = new String[values.length];
    for (int ordinal = 0; ordinal < values.length; ordinal++) {
      String name = ((Enum<?>) values[ordinal]).name();
      namesByOrdinal[ordinal] = storedByJavaName.getOrDefault(name, name);
      constants.put(name, values[ordinal]);
      constants.put(namesByOrdinal[ordinal], values[ordinal]);
    }
  }

  @Override
  public EnumSerializer forStorage() {
    List<Field> fields = Stream.of(type().getFields()).filter(Field::isEnumConstant).toList();
    StableNames.requireNumbered(type(), fields);
    return new EnumSerializer(
        type(),
        fields.stream()
            .collect(
                Collectors.toMap(Field::getName, field -> StableNames.of(field, field.getName()))));
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The ordinal only indexes a table of this JVM's.
  public void write(Object value, ObjectSink out) {
    out.bytes().writeString(namesByOrdinal[((Enum<?>) value).ordinal()]);
  }

  @Override
  public Object read(ObjectSource in) {
    return constantNamed(in.readText());
  }

  public Object constantNamed(String name) {
    Object constant = constants.get(name);
    if (constant == null) {
      throw new UnreadableException(type().getName() + " has no constant " + name);
    }
    return constant;
  }
}
