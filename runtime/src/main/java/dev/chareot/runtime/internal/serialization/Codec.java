package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.run.Catalog;
import dev.chareot.runtime.internal.run.Shared;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serializes chares and messages. One thread owns it. */
public final class Codec {
  private static final int FIRST_BUFFER_BYTES = 4096;
  private static final int MAX_KEPT_BUFFER_BYTES = 1 << 20;

  /** A line of the trace that Kryo adds to its exceptions: a field, then its class. */
  private static final Pattern TRACE_LINE = Pattern.compile("^(\\S+) \\(", Pattern.MULTILINE);

  private final MovableTypes types;
  private final Kryo kryo = new DerivingKryo();
  private final int firstDerivedId;
  private Output output = new Output(FIRST_BUFFER_BYTES, -1);
  private int derivedCount;

  public Codec(MovableTypes types, Catalog catalog) {
    this.types = types;
    // An inner class's reference to its chare is synthetic, and must move like any other field.
    FieldSerializer.FieldSerializerConfig fields = new FieldSerializer.FieldSerializerConfig();
    fields.setIgnoreSyntheticFields(false);
    kryo.setDefaultSerializer(new SerializerFactory.FieldSerializerFactory(fields));
    kryo.setReferences(true);
    kryo.setInstantiatorStrategy(new Instantiators());
    kryo.addDefaultSerializer(Shared.class, new HandleSerializers.OfShared(catalog));
    PlatformSerializers.addTo(kryo);
    int id = kryo.getNextRegistrationId();
    kryo.register(ChareProxy.class, new HandleSerializers.OfProxy(), id++);
    kryo.register(ClosureSerializer.Closure.class, new HandleSerializers.OfLambda(), id++);
    kryo.register(EnumSet.class, id++);
    this.firstDerivedId = id;
  }

  public byte[] write(Object value) {
    catchUp();
    output.reset();
    try {
      kryo.writeClassAndObject(output, value);
    } catch (KryoException failed) {
      throw explain(value, failed);
    }
    byte[] bytes = output.toBytes();
    if (bytes.length > MAX_KEPT_BUFFER_BYTES) {
      output = new Output(FIRST_BUFFER_BYTES, -1);
    }
    return bytes;
  }

  public Object read(byte[] bytes) {
    catchUp();
    return kryo.readClassAndObject(new Input(bytes));
  }

  /** Registers the classes that any thread has accepted since the last call. */
  private void catchUp() {
    List<Class<?>> registered = types.registered();
    while (derivedCount < registered.size()) {
      int id = firstDerivedId + derivedCount;
      Class<?> type = registered.get(derivedCount++);
      boolean concrete =
          type.isArray() || type.isEnum() || !Modifier.isAbstract(type.getModifiers());
      if (concrete && kryo.getClassResolver().getRegistration(type) == null) {
        kryo.register(type, id);
      }
    }
  }

  private static RuntimeException explain(Object value, KryoException failed) {
    Deque<String> path = new ArrayDeque<>();
    Matcher line = TRACE_LINE.matcher(String.valueOf(failed.getMessage()));
    while (line.find()) {
      path.addFirst(line.group(1));
    }
    path.addFirst(value instanceof Object[] ? "an argument" : value.getClass().getSimpleName());
    Throwable cause = failed;
    while (cause.getCause() != null && !(cause instanceof Unmovable)) {
      cause = cause.getCause();
    }
    return cause instanceof Unmovable unmovable
        ? unmovable.at(String.join(".", path))
        : new Unmovable(String.join(".", path), "beyond the serializer (" + cause + ")");
  }

  /**
   * Registration is required; a class first met behind an open field is checked, then registered.
   */
  private final class DerivingKryo extends Kryo {
    @Override
    @SuppressWarnings("rawtypes") // Kryo's own signature.
    public Registration getRegistration(Class type) {
      if (ChareProxy.class.isAssignableFrom(type)) {
        return super.getRegistration(ChareProxy.class);
      }
      if (isProxy(type)) {
        throw new Unmovable("a value", "a proxy for something other than chares");
      }
      boolean hasOwnRule = isClosure(type) || EnumSet.class.isAssignableFrom(type);
      if (!hasOwnRule && getClassResolver().getRegistration(type) == null) {
        Class<?> declared = type;
        boolean enumBody = Enum.class.isAssignableFrom(declared) && !declared.isEnum();
        types.require(enumBody ? declared.getSuperclass() : declared);
        catchUp();
      }
      return super.getRegistration(type);
    }
  }
}
