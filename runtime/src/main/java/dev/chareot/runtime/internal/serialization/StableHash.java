package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hashes a map's keys alike in every JVM, where an enum's own hash code would differ. */
public final class StableHash {
  private static final int MULTIPLIER = 31;

  private static final ClassValue<Boolean> HAS_STABLE_HASH =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          if (type.isRecord()) {
            return writesOwnHash(type)
                || SerializedFields.of(type).stream()
                    .allMatch(field -> field.getType().isPrimitive());
          }
          return !Enum.class.isAssignableFrom(type) && !Collection.class.isAssignableFrom(type);
        }
      };

  private StableHash() {}

  public static int hash(@Nullable Object key) {
    if (key == null || HAS_STABLE_HASH.get(key.getClass())) {
      return Objects.hashCode(key);
    }
    if (key instanceof Enum<?> constant) {
      return constant.name().hashCode();
    }
    int hash = 0;
    if (key instanceof Collection<?> parts) {
      for (Object part : parts) {
        hash = (key instanceof Set ? hash : hash * MULTIPLIER) + hash(part);
      }
      return hash;
    }
    for (Field field : SerializedFields.of(key.getClass())) {
      hash = hash * MULTIPLIER + hash(SerializedFields.read(field, key));
    }
    return hash;
  }

  /** The compiler's own {@code hashCode} of a record is final. */
  private static boolean writesOwnHash(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(
            method ->
                method.getName().equals("hashCode") && !Modifier.isFinal(method.getModifiers()));
  }
}
