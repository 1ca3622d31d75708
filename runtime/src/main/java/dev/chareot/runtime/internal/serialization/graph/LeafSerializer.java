package dev.chareot.runtime.internal.serialization.graph;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** Serializes a class whose objects refer to nothing, with two functions. */
public final class LeafSerializer<T> extends Serializer {
  private final Class<T> known;
  private final BiConsumer<T, Sink> writer;
  private final Function<Source, T> reader;

  public LeafSerializer(
      Class<T> type, Kind kind, BiConsumer<T, Sink> writer, Function<Source, T> reader) {
    super(type, kind);
    this.known = type;
    this.writer = writer;
    this.reader = reader;
  }

  public static <T> Serializer of(
      Class<T> type, BiConsumer<T, Sink> writer, Function<Source, T> reader) {
    return new LeafSerializer<>(type, Kind.LEAF, writer, reader);
  }

  /** For a value that its text describes exactly. */
  public static <T> Serializer ofText(
      Class<T> type, Function<T, String> format, Function<String, T> parse) {
    return of(
        type,
        (value, out) -> out.bytes().writeString(format.apply(value)),
        in -> parse.apply(in.readText()));
  }

  @Override
  public void write(Object value, Sink out) {
    writer.accept(known.cast(value), out);
  }

  @Override
  public Object read(Source in) {
    return reader.apply(in);
  }
}
