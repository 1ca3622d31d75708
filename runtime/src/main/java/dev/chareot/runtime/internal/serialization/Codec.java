package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import dev.chareot.runtime.internal.run.Catalog;
import dev.chareot.runtime.internal.run.Shared;
import java.lang.reflect.Modifier;
import java.util.List;

/** Serializes chares and messages for the other workers of this JVM. One thread owns it. */
public final class Codec {
  private static final int FIRST_BUFFER_BYTES = 4096;
  private static final int MAX_KEPT_BUFFER_BYTES = 1 << 20;

  private final MovableTypes types;
  private final Kryo kryo;
  private final int firstDerivedId;
  private Output output = new Output(FIRST_BUFFER_BYTES, -1);
  private int derivedCount;

  public Codec(MovableTypes types, Catalog catalog) {
    this.types = types;
    this.kryo =
        new ProgramKryo(types, new DefaultClassResolver()) {
          @Override
          void accepted() {
            catchUp();
          }
        };
    kryo.addDefaultSerializer(Shared.class, new HandleSerializers.OfShared(catalog));
    this.firstDerivedId = kryo.getNextRegistrationId();
  }

  public byte[] write(Object value) {
    catchUp();
    output.reset();
    try {
      kryo.writeClassAndObject(output, value);
    } catch (KryoException failed) {
      throw Complaints.ofWriting(value, false, failed);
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
}
