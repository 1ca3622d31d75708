package dev.chareot.runtime.internal.serialization.jdk;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.graph.LeafSerializer;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.PrimitiveType;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.lang.reflect.Array;
import java.util.stream.Stream;

/** Serializers for boxes, strings and arrays of primitives. */
public final class BasicSerializers {
  private BasicSerializers() {}

  static Stream<TypeSerializer> all() {
    return Stream.concat(
        Stream.of(PrimitiveType.values()).map(primitive -> box(primitive.boxType(), primitive)),
        Stream.of(
            LeafSerializer.ofText(String.class, text -> text, text -> text),
            new PrimitiveArray(boolean[].class),
            new PrimitiveArray(byte[].class),
            new PrimitiveArray(char[].class),
            new PrimitiveArray(short[].class),
            new PrimitiveArray(int[].class),
            new PrimitiveArray(long[].class),
            new PrimitiveArray(float[].class),
            new PrimitiveArray(double[].class)));
  }

  private static <T> TypeSerializer box(Class<T> type, PrimitiveType primitive) {
    return new LeafSerializer<>(
        type,
        TypeSerializer.Kind.SCALAR,
        (value, out) -> primitive.write(PrimitiveType.bitsOf(value), out.bytes()),
        in -> type.cast(primitive.box(primitive.read(in.bytes()))));
  }

  private static final class PrimitiveArray extends TypeSerializer {
    /** All that is serialized together must fit one array. */
    private static final long MAX_SERIES_BYTES = 2_000_000_000;

    private final PrimitiveType element;

    PrimitiveArray(Class<?> type) {
      super(type, Kind.LEAF);
      this.element = requireNonNull(PrimitiveType.of(type.getComponentType()));
    }

    @Override
    public void write(Object array, ObjectSink sink) {
      int length = Array.getLength(array);
      Output out = sink.bytes();
      if (out.position() + (long) length * element.bytes() > MAX_SERIES_BYTES) {
        throw new UnmovableException(
            "past the 2 GB that one chare or message may take, so split that");
      }
      sink.writeCount(length);
      switch (element) {
        case BOOLEAN -> out.writeBooleans((boolean[]) array, 0, length);
        case BYTE -> out.writeBytes((byte[]) array, 0, length);
        case CHAR -> out.writeChars((char[]) array, 0, length);
        case SHORT -> out.writeShorts((short[]) array, 0, length);
        case INT -> out.writeInts((int[]) array, 0, length);
        case LONG -> out.writeLongs((long[]) array, 0, length);
        case FLOAT -> out.writeFloats((float[]) array, 0, length);
        case DOUBLE -> out.writeDoubles((double[]) array, 0, length);
      }
    }

    @Override
    public Object read(ObjectSource source) {
      int length = source.readLength(element.bytes());
      Input in = source.bytes();
      return switch (element) {
        case BOOLEAN -> booleans(in.readBytes(length));
        case BYTE -> in.readBytes(length);
        case CHAR -> in.readChars(length);
        case SHORT -> in.readShorts(length);
        case INT -> in.readInts(length);
        case LONG -> in.readLongs(length);
        case FLOAT -> in.readFloats(length);
        case DOUBLE -> in.readDoubles(length);
      };
    }

    /** A raw copy would let a damaged byte become a boolean that is neither true nor false. */
    private static boolean[] booleans(byte[] bytes) {
      boolean[] values = new boolean[bytes.length];
      for (int index = 0; index < bytes.length; index++) {
        values[index] = bytes[index] != 0;
      }
      return values;
    }
  }
}
