package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the values of one declared type among the fields that move with an object. */
public final class FieldFinder {
  private final ClassValue<List<Field>> fields;

  public FieldFinder(Class<?> declared) {
    this.fields =
        new ClassValue<>() {
          @Override
          protected List<Field> computeValue(Class<?> owner) {
            return SerializedFields.of(owner).stream()
                .filter(field -> field.getType() == declared)
                .toList();
          }
        };
  }

  /** Visits each value with the name of its field. */
  public void forEach(Object owner, BiConsumer<String, @Nullable Object> visitor) {
    for (Field field : fields.get(owner.getClass())) {
      visitor.accept(field.getName(), SerializedFields.read(field, owner));
    }
  }
}
