package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stream that {@code writeObject}, {@code writeExternal} or a registered writer is given. It
 * records primitives as bytes, and objects as references for the graph writer to visit.
 */
final class HookOutputStream extends ObjectOutputStream {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final DataOutputStream data = new DataOutputStream(bytes);
  private final List<@Nullable Object> objects = new ArrayList<>();
  private final Map<String, @Nullable Object> put = new TreeMap<>();
  private final Runnable defaultFields;
  private final Consumer<Map<String, @Nullable Object>> namedFields;
  private boolean wroteFields;

  private HookOutputStream(
      Runnable defaultFields, Consumer<Map<String, @Nullable Object>> namedFields)
      throws IOException {
    this.defaultFields = defaultFields;
    this.namedFields = namedFields;
  }

  /** The actions write the fields when the hook asks for them, by default or by name. */
  static HookOutputStream open(
      Runnable defaultFields, Consumer<Map<String, @Nullable Object>> namedFields) {
    try {
      return new HookOutputStream(defaultFields, namedFields);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** For code that sees only an {@link ObjectOutput}. */
  static HookOutputStream open() {
    return open(() -> {}, fields -> {});
  }

  void writeTo(ObjectSink out) {
    out.writeCount(bytes.size());
    out.bytes().writeBytes(bytes.toByteArray());
    out.writeCount(objects.size());
    objects.forEach(out::reference);
  }

  boolean hasWrittenFields() {
    return wroteFields;
  }

  @Override
  protected void writeObjectOverride(@Nullable Object value) {
    objects.add(value);
  }

  @Override
  public void writeUnshared(@Nullable Object value) {
    objects.add(value);
  }

  @Override
  public void defaultWriteObject() {
    writeFieldsOnce(defaultFields);
  }

  @Override
  public PutField putFields() {
    return new NamedFieldValues.Collector(put);
  }

  @Override
  public void writeFields() {
    writeFieldsOnce(() -> namedFields.accept(put));
  }

  private void writeFieldsOnce(Runnable write) {
    if (!wroteFields) {
      wroteFields = true;
      write.run();
    }
  }

  @Override
  public void write(int value) throws IOException {
    data.write(value);
  }

  @Override
  public void write(byte[] values) throws IOException {
    data.write(values);
  }

  @Override
  public void write(byte[] values, int offset, int length) throws IOException {
    data.write(values, offset, length);
  }

  @Override
  public void writeBoolean(boolean value) throws IOException {
    data.writeBoolean(value);
  }

  @Override
  public void writeByte(int value) throws IOException {
    data.writeByte(value);
  }

  @Override
  public void writeShort(int value) throws IOException {
    data.writeShort(value);
  }

  @Override
  public void writeChar(int value) throws IOException {
    data.writeChar(value);
  }

  @Override
  public void writeInt(int value) throws IOException {
    data.writeInt(value);
  }

  @Override
  public void writeLong(long value) throws IOException {
    data.writeLong(value);
  }

  @Override
  public void writeFloat(float value) throws IOException {
    data.writeFloat(value);
  }

  @Override
  public void writeDouble(double value) throws IOException {
    data.writeDouble(value);
  }

  @Override
  public void writeBytes(String value) throws IOException {
    data.writeBytes(value);
  }

  @Override
  public void writeChars(String value) throws IOException {
    data.writeChars(value);
  }

  @Override
  public void writeUTF(String value) throws IOException {
    data.writeUTF(value);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
