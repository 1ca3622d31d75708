package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Serializes a collection that keeps its elements in the order given, and never looks at them. */
final class SequenceSerializer extends TypeSerializer {
  private final BiConsumer<Collection<?>, ObjectSink> writeSettings;
  private final BiFunction<List<Object>, ObjectSource, Collection<?>> build;
  private final ModificationCount changes;

  SequenceSerializer(
      Class<?> type,
      BiConsumer<Collection<?>, ObjectSink> writeSettings,
      BiFunction<List<Object>, ObjectSource, Collection<?>> build) {
    super(type, Kind.LINKABLE);
    this.writeSettings = writeSettings;
    this.build = build;
    this.changes = new ModificationCount(type);
  }

  static TypeSerializer of(Class<?> type, Function<List<Object>, Collection<?>> build) {
    return new SequenceSerializer(
        type, (value, out) -> {}, (elements, in) -> build.apply(elements));
  }

  @Override
  public void write(Object value, ObjectSink out) {
    writeSettings.accept((Collection<?>) value, out);
    changes.write(value, out);
    ((Collection<?>) value).forEach(out::reference);
  }

  @Override
  public Object read(ObjectSource in) {
    return changes.restore(build.apply(Arrays.asList(in.remainingReferences()), in), in);
  }
}
