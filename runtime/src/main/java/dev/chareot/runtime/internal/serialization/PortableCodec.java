package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.unsafe.UnsafeOutput;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.GraphReader;
import dev.chareot.runtime.internal.serialization.graph.GraphWriter;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import dev.chareot.runtime.internal.serialization.graph.WritePolicy;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Serializes for another JVM or for a checkpoint, where classes and shared objects go by name. A
 * checkpoint holds tags in place of Java names wherever there are any. One thread owns it.
 */
public final class PortableCodec {
  /** Starts every stored series. No series of checkpoint format 1 starts with it. */
  private static final byte STORED_MARK = 0x7F;

  private static final char SCHEMA_MARK = '#';

  /** Kryo doubles a buffer, and from a power of two that would overflow at 1 GiB. */
  private static final int FIRST_BUFFER_BYTES = 4000;

  private static final int MAX_KEPT_BUFFER_BYTES = 4 << 20;
  private static final int MAX_KEPT_DESCRIPTIONS = 1 << 12;

  private final SerializerRegistry types;
  private final @Nullable Function<byte[], List<@Nullable Object>> formatOne;
  private final boolean stored;
  private final GraphWriter writer;
  private final GraphReader reader = new GraphReader(this::serializerDescribedBy);
  private final Map<String, TypeSerializer> described = new HashMap<>();
  private Output output;

  private PortableCodec(
      SerializerRegistry types, @Nullable Function<byte[], List<@Nullable Object>> formatOne) {
    this.types = types;
    this.formatOne = formatOne;
    this.stored = formatOne != null;
    this.writer = new GraphWriter(new Policy());
    this.output = newOutput();
  }

  /** For JVMs that run the same code. */
  public static PortableCodec forWire(SerializerRegistry types) {
    return new PortableCodec(types, null);
  }

  /**
   * For checkpoints, which outlast changes to the code.
   *
   * @param formatOne reads a series of format 1, which a later checkpoint's journal may still hold
   */
  public static PortableCodec forStorage(
      SerializerRegistry types, Function<byte[], List<@Nullable Object>> formatOne) {
    return new PortableCodec(types, formatOne);
  }

  /** The bytes of one value, which may be null. */
  public byte[] write(@Nullable Object value) {
    begin(0);
    append(value);
    return finish();
  }

  /** Starts a series of values, after room for a header. */
  public void begin(int headerBytes) {
    output.setPosition(headerBytes);
    if (stored) {
      output.writeByte(STORED_MARK);
    }
  }

  /** Adds a value to the series, and returns the size of all so far. A failure ends the series. */
  public int append(@Nullable Object value) {
    try {
      writer.write(value, output);
    } catch (RuntimeException | Error failed) {
      writer.reset();
      throw failed;
    }
    return output.position();
  }

  /** The series, with its header left for the caller to fill in. */
  public byte[] finish() {
    writer.reset();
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
   * The values of a series. What is allocated for them grows no faster than its bytes.
   *
   * @throws UnreadableException if they do not fit this program
   */
  public <T> List<T> readAll(byte[] bytes, int headerBytes, Class<T> type) {
    UnreadableException.unless(bytes.length > headerBytes, "it is empty");
    List<@Nullable Object> values =
        formatOne != null && bytes[headerBytes] != STORED_MARK
            ? formatOne.apply(bytes)
            : reader.readAll(inputAt(bytes, stored ? headerBytes + 1 : headerBytes), List.of());
    List<T> typed = new ArrayList<>(values.size());
    for (Object value : values) {
      UnreadableException.unless(
          type.isInstance(value) || type == Object.class, "it holds another kind of value");
      typed.add(type.cast(value));
    }
    return typed;
  }

  private Input inputAt(byte[] bytes, int position) {
    Input input = stored ? new Input(bytes) : new UnsafeInput(bytes);
    input.setVariableLengthEncoding(false);
    input.setPosition(position);
    return input;
  }

  /** Between JVMs, arrays are copied as they lie in memory. */
  private Output newOutput() {
    Output fresh =
        stored ? new Output(FIRST_BUFFER_BYTES, -1) : new UnsafeOutput(FIRST_BUFFER_BYTES, -1);
    fresh.setVariableLengthEncoding(false);
    return fresh;
  }

  private TypeSerializer serializerDescribedBy(String written) {
    TypeSerializer known = described.get(written);
    if (known == null) {
      String description = stored ? written : WireNames.expand(written);
      int mark = description.indexOf(SCHEMA_MARK);
      UnreadableException.unless(
          mark >= 0 || !stored, "it does not describe the class " + description);
      known =
          types.serializerOf(types.admit(mark < 0 ? description : description.substring(0, mark)));
      known = stored ? known.forStorage() : known;
      String schema = mark < 0 ? known.schema() : description.substring(mark + 1);
      known = schema.equals(known.schema()) ? known : known.reading(schema);
      if (described.size() < MAX_KEPT_DESCRIPTIONS) {
        described.put(written, known);
      }
    }
    return known;
  }

  private final class Policy implements WritePolicy {
    @Override
    public TypeSerializer serializerOf(Class<?> type) {
      TypeSerializer serializer = types.serializerOf(type);
      // The reader makes the same check, so what is written here can be read.
      types.declared().require(serializer.type(), "");
      return stored ? serializer.forStorage() : serializer;
    }

    /** The JVMs of a run have the same classes, but not always the same JDK. */
    @Override
    public String describe(TypeSerializer serializer) {
      Class<?> ancestor = SerializedFields.platformAncestorOf(serializer.type());
      boolean same =
          ancestor == Object.class || ancestor == Record.class || serializer.schema().isEmpty();
      String name = stored ? types.storedNameOf(serializer.type()) : serializer.type().getName();
      return same && !stored ? WireNames.shorten(name) : name + SCHEMA_MARK + serializer.schema();
    }

    @Override
    public boolean isStored() {
      return stored;
    }
  }
}
