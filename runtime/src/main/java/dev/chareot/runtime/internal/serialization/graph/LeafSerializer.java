package dev.chareot.runtime.internal.serialization.graph;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** Serializes a class whose objects refer to nothing, with two functions. */
public final class LeafSerializer<T> extends TypeSerializer {
  private final Class<T> known;
  private final BiConsumer<T, ObjectSink> writer;
  private final Function<ObjectSource, T> reader;

  public LeafSerializer(
      Class<T> type,
      Kind kind,
      BiConsumer<T, ObjectSink> writer,
      Function<ObjectSource, T> reader) {
    super(type, kind);
    this.known = type;
    this.writer = writer;
    this.reader = reader;
  }

  public static <T> TypeSerializer of(
      Class<T> type, BiConsumer<T, ObjectSink> writer, Function<ObjectSource, T> reader) {
    return new LeafSerializer<>(type, Kind.LEAF, writer, reader);
  }

  /** For a value that its text describes exactly. */
  public static <T> TypeSerializer ofText(
      Class<T> type, Function<T, String> format, Function<String, T> parse) {
    return of(
        type,
        (value, out) -> out.bytes().writeString(format.apply(value)),
        in -> parse.apply(in.readText()));
  }

  @Override
  public void write(Object value, ObjectSink out) {
    writer.accept(known.cast(value), out);
  }

  @Override
  public Object read(ObjectSource in) {
    return reader.apply(in);
  }
}
