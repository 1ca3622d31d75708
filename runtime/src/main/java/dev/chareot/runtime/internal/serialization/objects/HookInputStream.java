package dev.chareot.runtime.internal.serialization.objects;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stream that {@code readObject}, {@code readExternal} or a registered reader is given. It
 * replays what a {@link HookOutputStream} recorded, and creates no object itself.
 */
final class HookInputStream extends ObjectInputStream {
  private final DataInputStream data;
  private final @Nullable Object[] objects;
  private final List<Validation> validations = new ArrayList<>();
  private Runnable defaultFields = () -> {};
  private @Nullable Supplier<GetField> namedFields;
  private int next;

  private record Validation(ObjectInputValidation check, int priority) {}

  private HookInputStream(ObjectSource in) throws IOException {
    data = new DataInputStream(new ByteArrayInputStream(in.bytes().readBytes(in.readLength(1))));
    objects = in.references(in.readCount());
  }

  static HookInputStream open(ObjectSource in) {
    try {
      return new HookInputStream(in);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  void offerFields(Runnable byDefault, Supplier<GetField> byName) {
    defaultFields = byDefault;
    namedFields = byName;
  }

  /** Runs the checks that the hook registered, the highest priority first. */
  void validate() {
    validations.sort(Comparator.comparingInt(Validation::priority).reversed());
    for (Validation validation : validations) {
      try {
        validation.check().validateObject();
      } catch (InvalidObjectException invalid) {
        throw new UncheckedIOException(invalid);
      }
    }
  }

  @Override
  public void registerValidation(ObjectInputValidation check, int priority) {
    validations.add(new Validation(check, priority));
  }

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    if (next == objects.length) {
      throw new EOFException("more objects were read than had been written");
    }
    return objects[next++];
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    return readObjectOverride();
  }

  @Override
  public void defaultReadObject() {
    defaultFields.run();
  }

  @Override
  public GetField readFields() {
    return requireNonNull(namedFields).get();
  }

  @Override
  public int read() throws IOException {
    return data.read();
  }

  @Override
  public int read(byte[] values, int offset, int length) throws IOException {
    return data.read(values, offset, length);
  }

  @Override
  public void readFully(byte[] values) throws IOException {
    data.readFully(values);
  }

  @Override
  public void readFully(byte[] values, int offset, int length) throws IOException {
    data.readFully(values, offset, length);
  }

  @Override
  public int skipBytes(int count) throws IOException {
    return data.skipBytes(count);
  }

  @Override
  public int available() throws IOException {
    return data.available();
  }

  @Override
  public boolean readBoolean() throws IOException {
    return data.readBoolean();
  }

  @Override
  public byte readByte() throws IOException {
    return data.readByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return data.readUnsignedByte();
  }

  @Override
  public short readShort() throws IOException {
    return data.readShort();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return data.readUnsignedShort();
  }

  @Override
  public char readChar() throws IOException {
    return data.readChar();
  }

  @Override
  public int readInt() throws IOException {
    return data.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return data.readLong();
  }

  @Override
  public float readFloat() throws IOException {
    return data.readFloat();
  }

  @Override
  public double readDouble() throws IOException {
    return data.readDouble();
  }

  @Override
  public String readUTF() throws IOException {
    return data.readUTF();
  }

  @Override
  public void close() {}
}
