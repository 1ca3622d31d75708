package dev.chareot.runtime.internal.serialization.objects;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a class that are serialized: all but the static and the transient. */
public final class SerializedFields {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return ownClassesOf(type).stream()
              .flatMap(layer -> Stream.of(layer.getDeclaredFields()))
              .filter(field -> moves(field) && field.trySetAccessible())
              .toList();
        }
      };

  private SerializedFields() {}

  /** The fields that a class and its superclasses declare, those of the JDK aside. */
  public static List<Field> of(Class<?> type) {
    return FIELDS.get(type);
  }

  public static boolean moves(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
  }

  public static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** A class and its superclasses that are not the JDK's, the most general first. */
  public static List<Class<?>> ownClassesOf(Class<?> type) {
    Deque<Class<?>> layers = new ArrayDeque<>();
    for (Class<?> layer = type;
        layer != null && !isPlatform(layer);
        layer = layer.getSuperclass()) {
      layers.addFirst(layer);
    }
    return List.copyOf(layers);
  }

  /** The nearest of a class and its superclasses that is the JDK's. */
  public static Class<?> platformAncestorOf(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return isPlatform(type) ? type : parent == null ? Object.class : platformAncestorOf(parent);
  }

  /** Whether a class is the JDK's, whose fields are closed to reflection. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    String module = type.getModule().getName();
    return loader == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || (module != null && module.startsWith("jdk."));
  }

  /** Whether a class is the runtime's own. */
  public static boolean isRuntimes(Class<?> type) {
    return type.getName().startsWith("dev.chareot.runtime.")
        && Objects.equals(type.getProtectionDomain(), SerializedFields.class.getProtectionDomain());
  }
}
