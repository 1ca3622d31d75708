package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Serializes a {@link ByteBuffer}. One on the heap goes on sharing its array with its slices. */
final class ByteBufferSerializer extends TypeSerializer {
  static final TypeSerializer INSTANCE = new ByteBufferSerializer();

  private static final FieldAccessor ARRAY = FieldAccessor.of(ByteBuffer.class, "hb");
  private static final FieldAccessor OFFSET = FieldAccessor.of(ByteBuffer.class, "offset");
  private static final FieldAccessor MARK = FieldAccessor.of(ByteBuffer.class, "mark");

  /** Only a direct buffer that owns its memory has a cleaner, and no file. */
  private static final Class<?> DIRECT = JvmInternals.jdkClass("java.nio.DirectByteBuffer");

  private static final FieldAccessor CLEANER = FieldAccessor.of(DIRECT, "cleaner");
  private static final FieldAccessor FILE = FieldAccessor.of(DIRECT, "fd");

  private ByteBufferSerializer() {
    super(ByteBuffer.class, Kind.ACYCLIC);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    ByteBuffer buffer = (ByteBuffer) value;
    out.bytes().writeBoolean(buffer.isDirect());
    out.writeCount(buffer.capacity());
    if (buffer.isDirect()) {
      out.bytes().writeBytes(contentsOfDirect(buffer));
    } else {
      out.reference(ARRAY.get(buffer));
      out.writeCount(OFFSET.getInt(buffer));
    }
    out.bytes().writeBoolean(buffer.isReadOnly());
    out.bytes().writeBoolean(buffer.order().equals(ByteOrder.BIG_ENDIAN));
    out.writeCount(buffer.limit());
    out.writeCount(MARK.getInt(buffer) + 1);
    out.writeCount(buffer.position());
  }

  private static byte[] contentsOfDirect(ByteBuffer buffer) {
    if (CLEANER.get(buffer) == null || FILE.get(buffer) != null) {
      throw new UnmovableException(
          "a ByteBuffer that is a view of a file or of other direct memory");
    }
    byte[] contents = new byte[buffer.capacity()];
    buffer.duplicate().clear().get(contents);
    return contents;
  }

  @Override
  public Object read(ObjectSource in) {
    ByteBuffer buffer = in.bytes().readBoolean() ? readDirect(in) : readOnHeap(in);
    buffer = in.bytes().readBoolean() ? buffer.asReadOnlyBuffer() : buffer;
    buffer.order(in.bytes().readBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    buffer.limit(in.readCount());
    int mark = in.readCount() - 1;
    if (mark >= 0) {
      buffer.position(mark).mark();
    }
    return buffer.position(in.readCount());
  }

  private static ByteBuffer readDirect(ObjectSource in) {
    byte[] contents = in.bytes().readBytes(in.readLength(1));
    return ByteBuffer.allocateDirect(contents.length).put(contents).clear();
  }

  private static ByteBuffer readOnHeap(ObjectSource in) {
    int capacity = in.readCount();
    return ByteBuffer.wrap(in.reference(byte[].class)).slice(in.readCount(), capacity);
  }
}
