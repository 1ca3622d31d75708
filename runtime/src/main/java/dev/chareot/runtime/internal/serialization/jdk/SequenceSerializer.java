package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Serializes a collection that keeps its elements in the order given, and never looks at them. */
final class SequenceSerializer extends Serializer {
  private final BiConsumer<Collection<?>, Sink> writeSettings;
  private final BiFunction<List<Object>, Source, Collection<?>> build;
  private final ModificationCount changes;

  SequenceSerializer(
      Class<?> type,
      BiConsumer<Collection<?>, Sink> writeSettings,
      BiFunction<List<Object>, Source, Collection<?>> build) {
    super(type, Kind.LINKABLE);
    this.writeSettings = writeSettings;
    this.build = build;
    this.changes = new ModificationCount(type);
  }

  static Serializer of(Class<?> type, Function<List<Object>, Collection<?>> build) {
    return new SequenceSerializer(
        type, (value, out) -> {}, (elements, in) -> build.apply(elements));
  }

  @Override
  public void write(Object value, Sink out) {
    writeSettings.accept((Collection<?>) value, out);
    changes.write(value, out);
    ((Collection<?>) value).forEach(out::reference);
  }

  @Override
  public Object read(Source in) {
    return changes.restore(build.apply(Arrays.asList(in.remainingReferences()), in), in);
  }
}
