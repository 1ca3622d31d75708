package dev.chareot.runtime.internal.serialization.objects;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The superclasses that are not {@link Serializable}, of a class with {@code writeObject}.
 *
 * <p>Java's serialization gives them their plain constructor, so the class's hooks write their
 * contents and add them to a new object. The hooks would count everything twice if they found the
 * saved fields, so those are set only after the hooks have run.
 */
record NonSerializableBase(Constructor<?> constructor, FieldSet fields) {
  /** Null if the class has no such superclass, or that has no constructor to call. */
  static @Nullable NonSerializableBase of(Class<?> type) {
    List<Class<?>> layers = SerializedFields.ownClassesOf(type);
    Class<?> base =
        layers.stream()
            .filter(layer -> !Serializable.class.isAssignableFrom(layer))
            .reduce((general, specific) -> specific)
            .orElse(null);
    if (base == null
        || layers.stream().anyMatch(SerializedFields::isRuntimes)
        || layers.stream().allMatch(layer -> SerializationHooks.writeObject(layer) == null)) {
      return null;
    }
    Constructor<?> constructor = serialConstructorOf(type);
    return constructor == null
        ? null
        : new NonSerializableBase(
            constructor, new FieldSet(base, SerializedFields.of(base), false));
  }

  private static @Nullable Constructor<?> serialConstructorOf(Class<?> type) {
    try {
      Class<?> factory = JvmInternals.jdkClass("jdk.internal.reflect.ReflectionFactory");
      Method make = factory.getMethod("newConstructorForSerialization", Class.class);
      Object instance = JvmInternals.call(factory.getMethod("getReflectionFactory"));
      return (Constructor<?>) JvmInternals.call(make, instance, type);
    } catch (NoSuchMethodException changed) {
      throw JvmInternals.unchecked(changed);
    }
  }

  Object allocate() {
    try {
      return constructor.newInstance();
    } catch (InvocationTargetException thrown) {
      throw JvmInternals.unchecked(thrown.getTargetException());
    } catch (ReflectiveOperationException failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  /** Notes a new object's fields, and returns what runs the hooks with those fields put back. */
  Runnable around(Object object, Runnable hooks) {
    Map<String, @Nullable Object> constructed = fields.valuesOf(object);
    return () -> {
      Map<String, @Nullable Object> saved = fields.valuesOf(object);
      fields.assignKnown(object, constructed);
      hooks.run();
      fields.assignKnown(object, saved);
    };
  }
}
