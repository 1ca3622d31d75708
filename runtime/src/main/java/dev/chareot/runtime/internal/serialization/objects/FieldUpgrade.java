package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.Upgrade;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a class's {@link Upgrade} methods on an object's saved fields, and refuses the object if
 * they still differ from the class's.
 */
final class FieldUpgrade implements SavedFields {
  private static final ClassValue<List<Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          if (SerializedFields.isPlatform(type)) {
            return List.of();
          }
          Stream<Method> own =
              Stream.of(type.getDeclaredMethods())
                  .filter(method -> method.isAnnotationPresent(Upgrade.class))
                  .sorted(Comparator.comparing(Method::getName));
          return Stream.concat(get(type.getSuperclass()).stream(), own).toList();
        }
      };

  private final Map<String, @Nullable Object> saved;

  private final boolean valuesAreWhole;
  private boolean askedTooEarly;

  private FieldUpgrade(Map<String, @Nullable Object> saved, boolean valuesAreWhole) {
    this.saved = saved;
    this.valuesAreWhole = valuesAreWhole;
  }

  static void apply(
      Class<?> type, Map<String, FieldAccessor> fields, Map<String, @Nullable Object> saved) {
    new FieldUpgrade(saved, true).applyTo(type, fields);
  }

  /** Stops, and returns false, as soon as a method asks for a value that may refer to others. */
  static boolean applyUnlessItLooksInside(
      Class<?> type, Map<String, FieldAccessor> fields, Map<String, @Nullable Object> saved) {
    FieldUpgrade upgrade = new FieldUpgrade(saved, false);
    try {
      upgrade.applyTo(type, fields);
    } catch (UnreadableException refused) {
      if (!upgrade.askedTooEarly) {
        throw refused;
      }
    }
    return !upgrade.askedTooEarly;
  }

  private void applyTo(Class<?> type, Map<String, FieldAccessor> fields) {
    if (differences(fields, saved).isEmpty()) {
      return;
    }
    METHODS.get(type).forEach(this::run);
    List<String> differences = differences(fields, saved);
    if (!differences.isEmpty()) {
      throw new UnreadableException(
          "the fields of %s have changed: %s. Say how to go on in an @Upgrade method of that class"
              .formatted(type.getName(), String.join("; ", differences)));
    }
  }

  private void run(Method method) {
    String name = method.getDeclaringClass().getName() + "." + method.getName();
    UnreadableException.unless(
        Modifier.isStatic(method.getModifiers())
            && List.of(method.getParameterTypes()).equals(List.of(SavedFields.class)),
        "the @Upgrade method " + name + " must be static, and take one SavedFields");
    try {
      JvmInternals.call(method, this);
    } catch (RuntimeException thrown) {
      throw new UnreadableException("the @Upgrade method " + name + " threw " + thrown);
    }
  }

  private static List<String> differences(
      Map<String, FieldAccessor> fields, Map<String, @Nullable Object> saved) {
    List<String> differences = new ArrayList<>();
    fields.forEach(
        (name, field) -> {
          Object value = saved.get(name);
          if (!saved.containsKey(name)) {
            differences.add(name + " was not saved");
          } else if (!field.accepts(value)) {
            differences.add(
                "%s is now %s, and was saved as %s"
                    .formatted(
                        name,
                        field.field().getType().getSimpleName(),
                        value == null ? "null" : value.getClass().getSimpleName()));
          }
        });
    saved.keySet().stream()
        .filter(name -> !fields.containsKey(name))
        .forEach(name -> differences.add(name + " was saved, and is gone"));
    return differences;
  }

  @Override
  public boolean has(String name) {
    return saved.containsKey(name);
  }

  @Override
  public @Nullable Object get(String name) {
    if (!has(name)) {
      throw new IllegalArgumentException("no field " + name + " was saved");
    }
    Object value = saved.get(name);
    if (!valuesAreWhole && !FieldSet.isFlat(value)) {
      askedTooEarly = true;
      throw new IllegalStateException("the field " + name + " is not filled in yet");
    }
    return value;
  }

  @Override
  public void set(String name, @Nullable Object value) {
    saved.put(name, value);
  }

  @Override
  public void add(String name, @Nullable Object value) {
    if (!has(name)) {
      set(name, value);
    }
  }

  @Override
  public void rename(String from, String to) {
    if (has(from)) {
      set(to, saved.remove(from));
    }
  }

  @Override
  public void remove(String name) {
    saved.remove(name);
  }
}
