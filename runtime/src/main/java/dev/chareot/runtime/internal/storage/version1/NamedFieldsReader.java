package dev.chareot.runtime.internal.storage.version1;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.objects.FieldSet;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects of one class by their fields. The fields' names precede the first such object
 * in each section.
 */
final class NamedFieldsReader {
  private final Class<?> type;
  private final FieldSet fields;
  private final SummaryMigration summary;
  private final Map<String, String> javaNames = new HashMap<>();

  NamedFieldsReader(Class<?> type, SummaryMigration summary) {
    this.type = type;
    this.fields = new FieldSet(type, SerializedFields.of(type), false);
    this.summary = summary;
  }

  Object read(Kryo kryo, Input input) {
    String[] names = storedNames(kryo, input);
    Object object = JvmInternals.allocate(type);
    kryo.reference(object);
    Map<String, @Nullable Object> saved = new LinkedHashMap<>();
    for (String name : names) {
      Object value = kryo.readClassAndObject(input);
      saved.put(name, value);
      // An object further down may hash this one, which by then had the fields read so far.
      fields.assignIfKnown(object, javaNameOf(name), value);
    }
    StableNames.tagOf(type).ifPresent(tag -> summary.apply(tag, saved));
    // The runtime's classes have gained fields, for which null or zero means that none was saved.
    boolean ofRuntime = SerializedFields.isRuntimes(type);
    Map<String, @Nullable Object> renamed =
        ofRuntime ? fields.valuesOf(object) : new LinkedHashMap<>();
    saved.forEach((name, value) -> renamed.put(javaNameOf(name), value));
    fields.assign(object, renamed);
    return ofRuntime && type.isRecord() ? withDefaults(object) : object;
  }

  private String javaNameOf(String saved) {
    return javaNames.computeIfAbsent(saved, fields::javaNameOf);
  }

  /** The constructors of the runtime's records fill in what format 1 did not have. */
  private Object withDefaults(Object record) {
    List<Field> components = SerializedFields.of(type);
    try {
      return JvmInternals.lookup()
          .unreflectConstructor(
              type.getDeclaredConstructor(
                  components.stream().map(Field::getType).toArray(Class<?>[]::new)))
          .invokeWithArguments(
              components.stream().map(field -> SerializedFields.read(field, record)).toArray());
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  @SuppressWarnings("unchecked") // Kryo's context is a raw map.
  private String[] storedNames(Kryo kryo, Input input) {
    String[] names = (String[]) kryo.getGraphContext().get(this);
    if (names == null) {
      names = new String[input.validateArrayLength(input.readVarInt(true))];
      Arrays.setAll(names, field -> Version1Names.INSTANCE.member(type, input.readString()));
      kryo.getGraphContext().put(this, names);
    }
    return names;
  }
}
