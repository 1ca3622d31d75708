package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.internal.run.Backlog;
import dev.chareot.runtime.internal.serialization.objects.MovingFields;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiConsumer;

/** Finds a chare's gathers through its fields, so that no chare has to keep a list of them. */
public final class GatherFields {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return MovingFields.of(type).stream()
              .filter(field -> field.getType() == Gather.class)
              .toList();
        }
      };

  private GatherFields() {}

  /** Takes the early sets of a chare that is leaving this JVM, or is deleted, off its backlog. */
  public static void release(Chare chare, Backlog.Account backlog) {
    forEach(chare, (name, gather) -> gather.heldBytes().forEach(backlog::release));
  }

  /** Counts the early sets of a chare that has come into this JVM. */
  public static void charge(Chare chare, Backlog.Account backlog) {
    forEach(
        chare, (name, gather) -> gather.heldBytes().forEach(bytes -> backlog.charge(bytes, name)));
  }

  /** Visits each gather with the name of its field. */
  public static void forEach(Chare chare, BiConsumer<String, TaggedGather<?>> visitor) {
    for (Field field : FIELDS.get(chare.getClass())) {
      if (MovingFields.read(field, chare) instanceof TaggedGather<?> gather) {
        visitor.accept(field.getName(), gather);
      }
    }
  }
}
