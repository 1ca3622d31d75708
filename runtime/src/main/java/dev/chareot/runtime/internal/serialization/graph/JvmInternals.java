package dev.chareot.runtime.internal.serialization.graph;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * The access to objects that Java's own serialization has, and a library normally lacks.
 *
 * <p>An exact copy must set a record's fields without its constructor, and read such state as a
 * map's access order. Asking users for {@code --add-opens} would break every embedding program, so
 * this takes the JDK's trusted lookup through {@code sun.misc.Unsafe}, on which Akka and Kryo
 * already depend.
 */
public final class JvmInternals {
  private static final MethodHandles.Lookup TRUSTED = trustedLookup();
  private static final MethodHandle ALLOCATE =
      unsafe("allocateInstance", Object.class, Class.class);

  private JvmInternals() {}

  /** An instance whose fields are all zero. No constructor runs. */
  public static Object allocate(Class<?> type) {
    try {
      return (Object) ALLOCATE.invokeExact(type);
    } catch (Throwable failed) {
      throw unchecked(failed);
    }
  }

  /** Calls any method, and lets what it throws come out unchecked. */
  public static @Nullable Object call(Method method, @Nullable Object... arguments) {
    try {
      return TRUSTED.unreflect(method).invokeWithArguments(arguments);
    } catch (Throwable failed) {
      throw unchecked(failed);
    }
  }

  public static MethodHandles.Lookup lookup() {
    return TRUSTED;
  }

  /** A class of the JDK that has no public name. */
  public static Class<?> jdkClass(String name) {
    try {
      return Class.forName(name, false, null);
    } catch (ClassNotFoundException missing) {
      throw unchecked(missing);
    }
  }

  public static Object staticValue(Class<?> owner, String field) {
    try {
      return TRUSTED.unreflectGetter(owner.getDeclaredField(field)).invoke();
    } catch (Throwable failed) {
      throw unchecked(failed);
    }
  }

  /** A method of the JDK's internal {@code Unsafe}, which unlike the public one takes records. */
  static MethodHandle unsafe(String name, Class<?> result, Class<?>... parameters) {
    try {
      Class<?> unsafe = jdkClass("jdk.internal.misc.Unsafe");
      return TRUSTED
          .findVirtual(unsafe, name, MethodType.methodType(result, parameters))
          .bindTo(staticValue(unsafe, "theUnsafe"));
    } catch (ReflectiveOperationException missing) {
      throw unchecked(missing);
    }
  }

  public static RuntimeException unchecked(Throwable failed) {
    if (failed instanceof Error error) {
      throw error;
    }
    return failed instanceof RuntimeException own ? own : new IllegalStateException(failed);
  }

  private static MethodHandles.Lookup trustedLookup() {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      // Asking for a lookup initialises the class whose field is read next.
      Field trusted = MethodHandles.lookup().getClass().getDeclaredField("IMPL_LOOKUP");
      Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, trusted);
      Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, trusted);
      return (MethodHandles.Lookup)
          type.getMethod("getObject", Object.class, long.class).invoke(unsafe, base, offset);
    } catch (ReflectiveOperationException closed) {
      throw unchecked(closed);
    }
  }
}
