package dev.chareot.runtime.internal.serialization.objects;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Serves {@code readFields} with the values that {@code putFields} collected. */
final class NamedFieldValues extends ObjectInputStream.GetField {
  private final Class<?> type;
  private final Map<String, @Nullable Object> values;

  NamedFieldValues(Class<?> type, Map<String, @Nullable Object> values) {
    this.type = type;
    this.values = values;
  }

  @Override
  public ObjectStreamClass getObjectStreamClass() {
    return ObjectStreamClass.lookup(type);
  }

  @Override
  public boolean defaulted(String name) {
    return !values.containsKey(name);
  }

  @Override
  public @Nullable Object get(String name, @Nullable Object absent) {
    return values.getOrDefault(name, absent);
  }

  @Override
  public boolean get(String name, boolean absent) {
    return (boolean) primitive(name, absent);
  }

  @Override
  public byte get(String name, byte absent) {
    return (byte) primitive(name, absent);
  }

  @Override
  public char get(String name, char absent) {
    return (char) primitive(name, absent);
  }

  @Override
  public short get(String name, short absent) {
    return (short) primitive(name, absent);
  }

  @Override
  public int get(String name, int absent) {
    return (int) primitive(name, absent);
  }

  @Override
  public long get(String name, long absent) {
    return (long) primitive(name, absent);
  }

  @Override
  public float get(String name, float absent) {
    return (float) primitive(name, absent);
  }

  @Override
  public double get(String name, double absent) {
    return (double) primitive(name, absent);
  }

  private Object primitive(String name, Object absent) {
    return requireNonNull(values.getOrDefault(name, absent));
  }

  /** Takes the fields as they are put. */
  static final class Collector extends ObjectOutputStream.PutField {
    private final Map<String, @Nullable Object> values;

    Collector(Map<String, @Nullable Object> values) {
      this.values = values;
    }

    @Override
    public void put(String name, boolean value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, byte value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, char value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, short value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, int value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, long value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, float value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, double value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, @Nullable Object value) {
      values.put(name, value);
    }

    @Override
    @SuppressWarnings({"removal", "InlineMeSuggester"}) // The JDK's class is abstract without it.
    @Deprecated
    public void write(ObjectOutput out) throws IOException {
      ((ObjectOutputStream) out).writeFields();
    }
  }
}
