package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Stores an object's fields by name. On reading, a field that has gone is passed over, and one that
 * has been added is zero or null.
 */
final class NamedFields<T> extends Serializer<T> {
  private final Class<T> type;
  private final Map<String, Field> fields = new LinkedHashMap<>();

  NamedFields(Class<T> type) {
    this.type = type;
    for (Field field : MovingFields.of(type)) {
      if (!Unsaved.class.isAssignableFrom(field.getType())) {
        boolean shadows = fields.containsKey(field.getName());
        String owner = shadows ? field.getDeclaringClass().getSimpleName() + "." : "";
        fields.put(owner + field.getName(), field);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Kryo's context is a raw map.
  public void write(Kryo kryo, Output output, T object) {
    if (kryo.getGraphContext().put(this, true) == null) {
      output.writeVarInt(fields.size(), true);
      fields.keySet().forEach(output::writeString);
    }
    for (Field field : fields.values()) {
      try {
        kryo.writeClassAndObject(output, MovingFields.read(field, object));
      } catch (KryoException | Unmovable failed) {
        KryoException traced =
            failed instanceof KryoException own ? own : new KryoException(failed);
        traced.addTrace(field.getName() + " (" + type.getName() + ")");
        throw traced;
      }
    }
  }

  @Override
  public T read(Kryo kryo, Input input, Class<? extends T> ignored) {
    String[] names = storedNames(kryo, input);
    try {
      return type.isRecord() ? readRecord(kryo, input, names) : readObject(kryo, input, names);
    } catch (ReflectiveOperationException | IllegalArgumentException unfit) {
      Throwable cause = unfit.getCause() == null ? unfit : unfit.getCause();
      throw new Unreadable("its " + type.getName() + " does not fit the class: " + cause);
    }
  }

  @SuppressWarnings("unchecked") // Kryo's context is a raw map.
  private String[] storedNames(Kryo kryo, Input input) {
    String[] names = (String[]) kryo.getGraphContext().get(this);
    if (names == null) {
      names = new String[input.validateArrayLength(input.readVarInt(true))];
      Arrays.setAll(names, field -> input.readString());
      kryo.getGraphContext().put(this, names);
    }
    return names;
  }

  private T readObject(Kryo kryo, Input input, String[] names) throws IllegalAccessException {
    T object = kryo.newInstance(type);
    kryo.reference(object);
    for (String name : names) {
      Object value = kryo.readClassAndObject(input);
      Field field = fields.get(name);
      if (field != null) {
        field.set(object, value);
      }
    }
    return object;
  }

  private T readRecord(Kryo kryo, Input input, String[] names) throws ReflectiveOperationException {
    Map<String, Object> stored = new HashMap<>();
    for (String name : names) {
      stored.put(name, kryo.readClassAndObject(input));
    }
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] kinds = new Class<?>[components.length];
    Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      kinds[i] = components[i].getType();
      Object zero = Array.get(Array.newInstance(kinds[i], 1), 0);
      values[i] = stored.getOrDefault(components[i].getName(), zero);
    }
    Constructor<T> constructor = type.getDeclaredConstructor(kinds);
    constructor.setAccessible(true);
    return constructor.newInstance(values);
  }
}
