package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.PrimitiveType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads some fields of a class in a fixed order. Their schema lets a reader match them
 * by name or number if the class has changed.
 */
public final class FieldSet {
  private static final String FIELD_SEPARATOR = " ";
  private static final String TYPE_SEPARATOR = ":";

  private final Class<?> type;
  private final Map<String, FieldAccessor> byName;
  private final FieldAccessor[] accessors;
  private final boolean ofJdk;

  /** Whether fields and their types are described by their tags, where they have any. */
  private final boolean usesTags;

  /** The fields as an earlier version of the class had them, if that is what is being read. */
  private final @Nullable List<StoredField> stored;

  private record StoredField(String name, @Nullable PrimitiveType primitive) {}

  /** Takes the fields of superclasses first. Those of the JDK may differ between its releases. */
  public FieldSet(Class<?> type, List<Field> fields, boolean ofJdk) {
    this(type, byName(fields), ofJdk, false, null);
  }

  private FieldSet(
      Class<?> type,
      Map<String, FieldAccessor> byName,
      boolean ofJdk,
      boolean usesTags,
      @Nullable List<StoredField> stored) {
    this.type = type;
    this.byName = byName;
    this.accessors = byName.values().toArray(FieldAccessor[]::new);
    this.ofJdk = ofJdk;
    this.usesTags = usesTags;
    this.stored = stored;
  }

  private static Map<String, FieldAccessor> byName(List<Field> fields) {
    Map<String, FieldAccessor> byName = new LinkedHashMap<>();
    for (Field field : fields) {
      String name = field.getName();
      while (byName.containsKey(name)) {
        name = field.getDeclaringClass().getSimpleName() + "." + name;
      }
      byName.put(name, new FieldAccessor(field));
    }
    return byName;
  }

  /** The same fields in the order of their numbers, so that no digest depends on the source's. */
  FieldSet forStorage() {
    Map<String, FieldAccessor> sorted = new LinkedHashMap<>();
    byName.entrySet().stream()
        .sorted(Comparator.comparingInt(each -> numberOf(each.getValue().field())))
        .forEachOrdered(each -> sorted.put(each.getKey(), each.getValue()));
    return new FieldSet(type, sorted, ofJdk, true, null);
  }

  private static int numberOf(Field field) {
    MemberTag tag = field.getDeclaredAnnotation(MemberTag.class);
    return tag == null ? Integer.MAX_VALUE : tag.value();
  }

  String schema() {
    return byName.entrySet().stream()
        .map(each -> describe(each.getKey(), each.getValue().field()))
        .collect(Collectors.joining(FIELD_SEPARATOR));
  }

  private String describe(String name, Field field) {
    if (!usesTags) {
      return name + TYPE_SEPARATOR + field.getType().getName();
    }
    return field.isAnnotationPresent(MemberTag.class)
        ? StableNames.of(field, name) + TYPE_SEPARATOR + StableNames.ofDeclared(field.getType())
        : name + TYPE_SEPARATOR + StableNames.of(field.getType());
  }

  /** The Java name of the field that was saved under a number. Any other name stays as it is. */
  public String javaNameOf(String saved) {
    return byName.entrySet().stream()
        .filter(each -> StableNames.of(each.getValue().field(), each.getKey()).equals(saved))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(saved);
  }

  FieldSet reading(String schema) {
    if (schema.equals(schema())) {
      return this;
    }
    List<StoredField> fields =
        Stream.of(schema.split(FIELD_SEPARATOR, -1))
            .filter(field -> !field.isEmpty())
            .map(field -> field.split(TYPE_SEPARATOR, 2))
            .map(parts -> new StoredField(javaNameOf(parts[0]), PrimitiveType.named(parts[1])))
            .toList();
    return new FieldSet(type, byName, ofJdk, usesTags, fields);
  }

  void write(Object object, ObjectSink out) {
    for (FieldAccessor accessor : accessors) {
      PrimitiveType primitive = accessor.primitive();
      if (primitive == null) {
        out.reference(accessor.get(object));
      } else {
        primitive.write(accessor.getBits(object), out.bytes());
      }
    }
  }

  /** Whether a value is null, a string, a box or an enum, and so leads to no other. */
  static boolean isFlat(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Enum
        || MethodType.methodType(value.getClass()).hasWrappers();
  }

  /** Whether the class had other fields when it was written. */
  boolean hasChanged() {
    return stored != null;
  }

  /**
   * Reads fields whose values may lie in a cycle that is not yet whole. An upgrade that looks into
   * such a value is left for the result to run. Any other runs now, because the cycle's tables may
   * hash a field that it renames.
   */
  Runnable readOrDefer(Object object, ObjectSource in) {
    if (stored == null) {
      read(object, in);
      return () -> {};
    }
    Map<String, @Nullable Object> saved = readStored(stored, in);
    Map<String, @Nullable Object> edited = new LinkedHashMap<>(saved);
    if (FieldUpgrade.applyUnlessItLooksInside(type, byName, edited)) {
      assignKnown(object, edited);
      return () -> {};
    }
    edited.forEach((name, value) -> assignIfKnown(object, name, value));
    return () -> assign(object, saved);
  }

  void read(Object object, ObjectSource in) {
    if (stored != null) {
      assign(object, readStored(stored, in));
      return;
    }
    for (FieldAccessor accessor : accessors) {
      PrimitiveType primitive = accessor.primitive();
      if (primitive == null) {
        accessor.set(object, in.reference());
      } else {
        accessor.setBits(object, primitive.read(in.bytes()));
      }
    }
  }

  private static Map<String, @Nullable Object> readStored(
      List<StoredField> fields, ObjectSource in) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (StoredField field : fields) {
      PrimitiveType primitive = field.primitive();
      values.put(
          field.name(),
          primitive == null ? in.reference() : primitive.box(primitive.read(in.bytes())));
    }
    return values;
  }

  /** Sets every field from saved values, which are upgraded or refused if they do not match. */
  public void assign(Object object, Map<String, @Nullable Object> saved) {
    if (ofJdk) {
      saved.forEach(this::requireKnownUnlessZero);
    } else {
      FieldUpgrade.apply(type, byName, saved);
    }
    assignKnown(object, saved);
  }

  /** Sets the fields that have a saved value, and leaves the others. */
  void assignKnown(Object object, Map<String, @Nullable Object> saved) {
    byName.forEach(
        (name, accessor) -> {
          if (saved.containsKey(name)) {
            accessor.set(object, saved.get(name));
          }
        });
  }

  /** Sets a field, if there is one of this name that can hold the value. */
  public void assignIfKnown(Object object, String name, @Nullable Object value) {
    FieldAccessor accessor = byName.get(name);
    if (accessor != null && accessor.accepts(value)) {
      accessor.set(object, value);
    }
  }

  private void requireKnownUnlessZero(String name, @Nullable Object value) {
    // The value may be unfinished, so none of its methods is called.
    boolean zero = value == null || Stream.of(false, 0, 0L).anyMatch(none -> none.equals(value));
    UnreadableException.unless(
        zero || byName.containsKey(name),
        "its " + type.getName() + " was written by a JDK that gives it the field " + name);
  }

  public Map<String, @Nullable Object> valuesOf(Object object) {
    Map<String, @Nullable Object> values = new HashMap<>();
    byName.forEach((name, accessor) -> values.put(name, accessor.get(object)));
    return values;
  }

  @SuppressWarnings("ReferenceEquality") // Another field may hold an equal value.
  Optional<String> fieldHolding(Object object, Object reference) {
    return Stream.of(accessors)
        .filter(accessor -> accessor.primitive() == null && accessor.get(object) == reference)
        .map(accessor -> accessor.field().getName())
        .findFirst();
  }
}
