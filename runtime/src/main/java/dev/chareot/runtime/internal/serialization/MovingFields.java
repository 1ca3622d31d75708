package dev.chareot.runtime.internal.serialization;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a class that move with it: all but the static and the transient. */
public final class MovingFields {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          if (isPlatform(type)) {
            return List.of();
          }
          List<Field> fields = new ArrayList<>(get(type.getSuperclass()));
          for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
              field.setAccessible(true);
              fields.add(field);
            }
          }
          return List.copyOf(fields);
        }
      };

  private MovingFields() {}

  /** The fields that a class and its superclasses declare, those of the JDK aside. */
  public static List<Field> of(Class<?> type) {
    return FIELDS.get(type);
  }

  public static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Whether a class is the JDK's, whose fields are closed to reflection. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }
}
