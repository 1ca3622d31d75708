package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.CycleCompletion;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serializes a view of a {@link HashMap}, which follows its map if that has become a linked one.
 */
final class HashMapViewSerializer extends TypeSerializer {
  private final FieldAccessor owner;
  private final @Nullable HashMapViewSerializer linked;

  private HashMapViewSerializer(Class<?> type, @Nullable HashMapViewSerializer linked) {
    super(type, Kind.LINKABLE);
    this.owner = FieldAccessor.of(type, "this$0");
    this.linked = linked;
  }

  static Stream<TypeSerializer> all() {
    return Stream.of("KeySet", "Values", "EntrySet")
        .map(
            view ->
                new HashMapViewSerializer(
                    JvmInternals.jdkClass("java.util.HashMap$" + view),
                    new HashMapViewSerializer(
                        JvmInternals.jdkClass("java.util.LinkedHashMap$Linked" + view), null)));
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.reference(owner.get(value));
  }

  @Override
  public Object read(ObjectSource in) {
    Object map = in.reference(HashMap.class);
    HashMapViewSerializer serializer =
        map instanceof LinkedHashMap && linked != null ? linked : this;
    Object view = serializer.allocate(1);
    serializer.owner.set(view, map);
    return view;
  }

  @Override
  public CycleCompletion link(Object empty, ObjectSource in) {
    Object map = in.reference(HashMap.class);
    owner.set(empty, map);
    return new CycleCompletion() {
      @Override
      public @Nullable TypeSerializer substitute() {
        return map instanceof LinkedHashMap ? linked : null;
      }
    };
  }
}
