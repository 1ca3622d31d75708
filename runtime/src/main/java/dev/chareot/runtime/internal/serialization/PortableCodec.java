package dev.chareot.runtime.internal.serialization;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.EnumNameSerializer;
import com.esotericsoftware.kryo.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.unsafe.UnsafeOutput;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.InvocationSerializer;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.run.Shared;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.ResidentSerializer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serializes for another JVM or for a checkpoint, where classes and shared objects go by name. One
 * thread owns it.
 */
public final class PortableCodec {
  /** How deeply objects may nest, which keeps a reader within its stack. */
  public static final int MAX_DEPTH = 1000;

  private static final int FIRST_BUFFER_BYTES = 4096;
  private static final int MAX_KEPT_BUFFER_BYTES = 4 << 20;

  private final Kryo kryo;
  private final boolean stored;
  private Output output;

  private PortableCodec(MovableTypes types, boolean stored, @Nullable Run run) {
    this.stored = stored;
    this.kryo = new NamingKryo(types);
    this.output = newOutput();
    kryo.setRegistrationRequired(false);
    kryo.setAutoReset(false);
    kryo.setMaxDepth(MAX_DEPTH);
    if (run != null) {
      kryo.register(Shared.class, new SharedNames(run, stored));
    }
    if (stored) {
      kryo.setDefaultSerializer(new ByName());
      kryo.addDefaultSerializer(Record.class, new ByName());
      kryo.addDefaultSerializer(Enum.class, EnumNameSerializer.class);
    } else {
      kryo.register(Invocation.class, new InvocationSerializer());
      kryo.register(Resident.class, new ResidentSerializer());
    }
  }

  /** For JVMs that run the same code. Without a run it knows no handles. */
  public static PortableCodec forWire(MovableTypes types, @Nullable Run run) {
    return new PortableCodec(types, false, run);
  }

  /** For checkpoints, which outlast changes to the code. Without a run it knows no handles. */
  public static PortableCodec forStorage(MovableTypes types, @Nullable Run run) {
    return new PortableCodec(types, true, run);
  }

  /** The bytes of one value, which may be null. */
  public byte[] write(@Nullable Object value) {
    begin(0);
    append(value);
    return finish();
  }

  /** Starts a series of values, after room for a header. */
  public void begin(int headerBytes) {
    kryo.reset();
    output.setPosition(headerBytes);
  }

  /** Adds a value to the series, and returns the size of all so far. */
  public int append(@Nullable Object value) {
    try {
      kryo.writeClassAndObject(output, value);
    } catch (KryoException failed) {
      throw Complaints.ofWriting(requireNonNull(value), true, failed);
    }
    return output.position();
  }

  /** The series, with its header left for the caller to fill in. */
  public byte[] finish() {
    kryo.reset();
    byte[] bytes = output.toBytes();
    if (bytes.length > MAX_KEPT_BUFFER_BYTES) {
      output = newOutput();
    }
    return bytes;
  }

  /** The one value that {@link #write} wrote. */
  public <T> T read(byte[] bytes, Class<T> type) {
    return readAll(bytes, 0, type).get(0);
  }

  /**
   * The values of a series. No array may be longer than the bytes that are left.
   *
   * @throws Unreadable if they do not fit this program
   */
  public <T> List<T> readAll(byte[] bytes, int headerBytes, Class<T> type) {
    Input input = stored ? new Input(bytes) : new UnsafeInput(bytes);
    input.setVariableLengthEncoding(stored);
    input.setPosition(headerBytes);
    List<T> values = new ArrayList<>();
    try {
      do {
        values.add(type.cast(kryo.readClassAndObject(input)));
      } while (input.position() < input.limit());
      return values;
    } catch (RuntimeException failed) {
      throw Complaints.ofReading(failed);
    } finally {
      kryo.reset();
    }
  }

  /** Between JVMs, arrays are copied as they lie in memory. */
  private Output newOutput() {
    Output fresh =
        stored ? new Output(FIRST_BUFFER_BYTES, -1) : new UnsafeOutput(FIRST_BUFFER_BYTES, -1);
    fresh.setVariableLengthEncoding(stored);
    return fresh;
  }

  private static final class NamingKryo extends ProgramKryo {
    NamingKryo(MovableTypes types) {
      super(types, new ClassNames(types));
    }

    @Override
    Class<?> standIn(Class<?> type) {
      if (Shared.class.isAssignableFrom(type)) {
        return Shared.class;
      }
      return Invocation.class.isAssignableFrom(type) ? Invocation.class : super.standIn(type);
    }
  }

  private static final class ByName extends SerializerFactory.BaseSerializerFactory<Serializer<?>> {
    @Override
    @SuppressWarnings("rawtypes") // Kryo's own signature.
    public Serializer<?> newSerializer(Kryo kryo, Class type) {
      Class<?> known = type;
      return new NamedFields<>(known);
    }
  }
}
