package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds and calls the hooks of Java's serialization on a {@link Serializable} class: {@code
 * writeReplace}, {@code readResolve}, {@code writeObject} and {@code readObject}.
 */
public final class SerializationHooks {
  private static final SerializationHooks NONE = new SerializationHooks(null, null);

  private final @Nullable Method writeReplace;
  private final @Nullable Method readResolve;

  private SerializationHooks(@Nullable Method writeReplace, @Nullable Method readResolve) {
    this.writeReplace = writeReplace;
    this.readResolve = readResolve;
  }

  static SerializationHooks of(Class<?> type) {
    return Serializable.class.isAssignableFrom(type) && !type.isHidden()
        ? new SerializationHooks(
            inheritable(type, "writeReplace"), inheritable(type, "readResolve"))
        : NONE;
  }

  /**
   * Whether a class's hooks decide what is written, so that its fields need not be serializable.
   */
  public static boolean choosesItsForm(Class<?> type) {
    return Externalizable.class.isAssignableFrom(type)
        || of(type).writeReplace != null
        || SerializedFields.ownClassesOf(type).stream()
            .anyMatch(layer -> writeObject(layer) != null);
  }

  /** Whether a class or a superclass has {@code writeObject} or {@code readObject}. */
  public static boolean isStreamed(Class<?> type) {
    return SerializedFields.ownClassesOf(type).stream()
        .anyMatch(SerializationHooks::hasStreamHooks);
  }

  static boolean hasStreamHooks(Class<?> layer) {
    return writeObject(layer) != null || readObject(layer) != null;
  }

  static @Nullable Method writeObject(Class<?> layer) {
    return streamHook(layer, "writeObject", ObjectOutputStream.class);
  }

  static @Nullable Method readObject(Class<?> layer) {
    return streamHook(layer, "readObject", ObjectInputStream.class);
  }

  @Nullable Object replace(Object value) {
    return writeReplace == null ? value : JvmInternals.call(writeReplace, value);
  }

  boolean resolves() {
    return readResolve != null;
  }

  @Nullable Object resolve(Object value) {
    return readResolve == null ? value : JvmInternals.call(readResolve, value);
  }

  private static @Nullable Method streamHook(Class<?> layer, String name, Class<?> stream) {
    if (!Serializable.class.isAssignableFrom(layer) || layer.isRecord()) {
      return null;
    }
    Method method = declared(layer, name, List.of(stream));
    return method != null && Modifier.isPrivate(method.getModifiers()) ? method : null;
  }

  private static @Nullable Method inheritable(Class<?> type, String name) {
    List<Class<?>> layers = SerializedFields.ownClassesOf(type);
    for (int layer = layers.size() - 1; layer >= 0; layer--) {
      Method method = declared(layers.get(layer), name, List.of());
      if (method != null) {
        boolean visible = layers.get(layer) == type || !Modifier.isPrivate(method.getModifiers());
        return visible && method.getReturnType() == Object.class ? method : null;
      }
    }
    return null;
  }

  private static @Nullable Method declared(Class<?> layer, String name, List<Class<?>> parameters) {
    try {
      Method method = layer.getDeclaredMethod(name, parameters.toArray(Class<?>[]::new));
      return Modifier.isStatic(method.getModifiers()) ? null : method;
    } catch (NoSuchMethodException none) {
      return null;
    }
  }
}
