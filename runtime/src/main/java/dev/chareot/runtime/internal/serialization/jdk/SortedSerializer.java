package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Serializes a sorted map or a heap. It is rebuilt in the order that it had, with no comparison, so
 * its keys need not be finished and ties stay as they were.
 */
final class SortedSerializer extends TypeSerializer {
  /** Puts each newcomer last. */
  private static final Comparator<Object> APPENDING = (unusedNewcomer, unusedEarlier) -> 1;

  @SuppressWarnings("EnumOrdinal") // It is an enum's natural order.
  private static final Comparator<Object> BY_ORDINAL =
      Comparator.comparingInt(constant -> ((Enum<?>) constant).ordinal());

  private final Function<Comparator<Object>, Object> make;
  private final FieldAccessor comparator;
  private final ModificationCount changes;

  SortedSerializer(Class<?> type, Function<Comparator<Object>, Object> make) {
    super(type, Kind.LINKABLE);
    this.make = make;
    this.comparator = FieldAccessor.of(type, "comparator");
    this.changes = new ModificationCount(type);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    changes.write(value, out);
    out.reference(comparator.get(value));
    if (value instanceof Map<?, ?> map) {
      MapEntries.write(map, out);
    } else {
      ((Collection<?>) value).forEach(out::reference);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // A new container takes any object.
  public Object read(ObjectSource in) {
    Object order = in.reference();
    @Nullable Object[] contents = in.remainingReferences();
    // An enum's constants may have had another order when a checkpoint was written.
    boolean byOrdinal = order == null && contents.length > 0 && contents[0] instanceof Enum;
    Object container = make.apply(byOrdinal ? BY_ORDINAL : APPENDING);
    if (container instanceof Map<?, ?> map) {
      new MapEntries(contents).putInto((Map<Object, Object>) map);
    } else {
      Collections.addAll((Collection<Object>) container, contents);
    }
    comparator.set(container, order);
    return changes.restore(container, in);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A key may equal anything.
  public String label(Object value, Object reference) {
    return comparator.get(value) == reference ? ".comparator()" : "[]";
  }
}
