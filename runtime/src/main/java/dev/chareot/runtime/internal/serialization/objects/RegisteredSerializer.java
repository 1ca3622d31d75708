package dev.chareot.runtime.internal.serialization.objects;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.TypeReader;
import dev.chareot.runtime.TypeWriter;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;

/** Serializes a type, and its subtypes, with the functions that the program has given. */
public final class RegisteredSerializer<T> extends TypeSerializer {
  private final Class<T> registered;
  private final TypeWriter<T> writer;
  private final TypeReader<T> reader;

  public RegisteredSerializer(Class<T> type, TypeWriter<T> writer, TypeReader<T> reader) {
    super(type, Kind.ACYCLIC);
    this.registered = type;
    this.writer = writer;
    this.reader = reader;
  }

  @Override
  public void write(Object value, ObjectSink out) {
    HookOutputStream stream = HookOutputStream.open();
    try {
      writer.write(registered.cast(value), stream);
    } catch (Exception failed) {
      throw new UnmovableException(
          "a " + registered.getName() + ", whose registered writer threw " + failed);
    }
    stream.writeTo(out);
  }

  @Override
  public Object read(ObjectSource in) {
    HookInputStream stream = HookInputStream.open(in);
    try {
      return requireNonNull(reader.read(stream));
    } catch (Exception failed) {
      throw new UnreadableException(
          "the registered reader of " + registered.getName() + " threw " + failed);
    }
  }

  @Override
  public String schema() {
    return "registered";
  }
}
