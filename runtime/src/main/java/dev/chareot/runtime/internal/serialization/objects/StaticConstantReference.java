package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Is written in place of a class's own constant, such as {@code Person.NOBODY}, so that {@code ==}
 * still holds after deserialization.
 *
 * @param name the constant's name or number
 * @param copy has the constant's values, and is used instead if the reader's constant has others
 */
@TypeTag("chareot.static-constant")
record StaticConstantReference(@MemberTag(1) String name, @MemberTag(2) Object copy)
    implements Serializable {
  private static final ClassValue<Map<Object, Field>> CONSTANTS =
      new ClassValue<>() {
        @Override
        protected Map<Object, Field> computeValue(Class<?> type) {
          return findIn(type);
        }
      };

  /**
   * The names of a class's constants, by identity. Each has only final fields, with flat values.
   */
  static Map<Object, String> namesIn(Class<?> type, boolean usesTags) {
    Map<Object, Field> constants = CONSTANTS.get(type);
    if (usesTags) {
      StableNames.requireDistinct(type, List.copyOf(constants.values()));
    }
    IdentityHashMap<Object, String> names = new IdentityHashMap<>();
    constants.forEach(
        (value, field) ->
            names.put(value, usesTags ? StableNames.of(field, field.getName()) : field.getName()));
    return names;
  }

  static StaticConstantReference of(String name, Object constant) {
    Object copy = JvmInternals.allocate(constant.getClass());
    FieldAccessor.copyFields(constant.getClass(), constant, copy);
    return new StaticConstantReference(name, copy);
  }

  private static Map<Object, Field> findIn(Class<?> type) {
    IdentityHashMap<Object, Field> constants = new IdentityHashMap<>();
    Class<?> ancestor = SerializedFields.platformAncestorOf(type);
    if ((ancestor != Object.class && ancestor != Record.class)
        || SerializedFields.isRuntimes(type)
        || type.isHidden()) {
      return constants;
    }
    for (Class<?> layer : SerializedFields.ownClassesOf(type)) {
      for (Field field : layer.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())
            && Modifier.isFinal(field.getModifiers())
            && field.getType().isAssignableFrom(type)) {
          Object value = JvmInternals.staticValue(layer, field.getName());
          if (type.isInstance(value) && value.getClass() == type && isFixed(value)) {
            constants.putIfAbsent(value, field);
          }
        }
      }
    }
    return constants;
  }

  private static boolean isFixed(Object value) {
    return fieldsOf(value).stream()
        .allMatch(
            field ->
                Modifier.isFinal(field.getModifiers())
                    && FieldSet.isFlat(new FieldAccessor(field).get(value)));
  }

  private static List<Field> fieldsOf(Object value) {
    return SerializedFields.ownClassesOf(value.getClass()).stream()
        .flatMap(layer -> Stream.of(layer.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .toList();
  }

  private Object readResolve() {
    return CONSTANTS.get(copy.getClass()).entrySet().stream()
        .filter(constant -> isNamed(constant.getValue()))
        .map(Map.Entry::getKey)
        .filter(this::hasValuesOfCopy)
        .findAny()
        .orElse(copy);
  }

  private boolean isNamed(Field constant) {
    return name.equals(constant.getName()) || name.equals(StableNames.of(constant, ""));
  }

  private boolean hasValuesOfCopy(Object constant) {
    return SerializedFields.of(copy.getClass()).stream()
        .allMatch(
            field ->
                Objects.equals(
                    SerializedFields.read(field, constant), SerializedFields.read(field, copy)));
  }
}
