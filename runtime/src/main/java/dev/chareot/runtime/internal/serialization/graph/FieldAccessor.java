package dev.chareot.runtime.internal.serialization.graph;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.UnreadableException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one instance field, whatever its modifiers. Every access checks the owner's
 * class and the value's, so no stream can corrupt the heap.
 */
public final class FieldAccessor {
  private static final MethodHandle OFFSET =
      JvmInternals.unsafe("objectFieldOffset", long.class, Field.class);
  private static final MethodHandle GET_REFERENCE = getter("getReference", Object.class);
  private static final MethodHandle PUT_REFERENCE = setter("putReference", Object.class);
  private static final MethodHandle GET_BYTE = getter("getByte", byte.class);
  private static final MethodHandle PUT_BYTE = setter("putByte", byte.class);
  private static final MethodHandle GET_SHORT = getter("getShort", short.class);
  private static final MethodHandle PUT_SHORT = setter("putShort", short.class);
  private static final MethodHandle GET_INT = getter("getInt", int.class);
  private static final MethodHandle PUT_INT = setter("putInt", int.class);
  private static final MethodHandle GET_LONG = getter("getLong", long.class);
  private static final MethodHandle PUT_LONG = setter("putLong", long.class);

  private static final ClassValue<List<FieldAccessor>> ALL =
      new ClassValue<>() {
        @Override
        protected List<FieldAccessor> computeValue(Class<?> type) {
          List<FieldAccessor> all = new ArrayList<>();
          if (type.getSuperclass() != null) {
            all.addAll(get(type.getSuperclass()));
          }
          for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
              all.add(new FieldAccessor(field));
            }
          }
          return List.copyOf(all);
        }
      };

  private final Field field;
  private final Class<?> owner;
  private final Class<?> type;
  private final @Nullable PrimitiveType primitive;
  private final long offset;

  public FieldAccessor(Field field) {
    this.field = field;
    this.owner = field.getDeclaringClass();
    this.type = field.getType();
    this.primitive = PrimitiveType.of(type);
    try {
      this.offset = (long) OFFSET.invokeExact(field);
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  /** The field of this name that a class declares or inherits. */
  public static FieldAccessor of(Class<?> type, String name) {
    return find(type, name)
        .orElseThrow(() -> new IllegalStateException(type + " has no field " + name));
  }

  public static Optional<FieldAccessor> find(Class<?> type, String name) {
    return ALL.get(type).stream().filter(each -> each.field.getName().equals(name)).findFirst();
  }

  /**
   * Gives one object the state of another, for the fields of a class that both have. A field that
   * refers to its own object, as a lock may, goes on doing so.
   */
  @SuppressWarnings("ReferenceEquality") // Only this very object is meant.
  public static void copyFields(Class<?> type, Object from, Object to) {
    for (FieldAccessor field : ALL.get(type)) {
      if (field.primitive != null) {
        field.setBits(to, field.getBits(from));
      } else {
        Object value = field.get(from);
        field.set(to, value == from ? to : value);
      }
    }
  }

  public Field field() {
    return field;
  }

  /** Null for a field that holds a reference. */
  public @Nullable PrimitiveType primitive() {
    return primitive;
  }

  /** The value, boxed if it is primitive. */
  public @Nullable Object get(Object object) {
    if (primitive != null) {
      return primitive.box(getBits(object));
    }
    try {
      return (Object) GET_REFERENCE.invokeExact(checked(object), offset);
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  public boolean accepts(@Nullable Object value) {
    return primitive != null
        ? primitive.boxType().isInstance(value)
        : value == null || type.isInstance(value);
  }

  public void set(Object object, @Nullable Object value) {
    if (!accepts(value)) {
      throw new UnreadableException(
          "the field %s of %s is a %s, and cannot hold %s"
              .formatted(
                  field.getName(),
                  owner.getName(),
                  type.getTypeName(),
                  value == null ? "null" : "a " + value.getClass().getTypeName()));
    }
    if (primitive != null) {
      setBits(object, PrimitiveType.bitsOf(requireNonNull(value)));
      return;
    }
    try {
      PUT_REFERENCE.invokeExact(checked(object), offset, value);
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  public int getInt(Object object) {
    return (int) getBits(object);
  }

  /** A primitive field's bits, with their sign extended. */
  public long getBits(Object object) {
    try {
      return switch (requireNonNull(primitive).bytes()) {
        case Byte.BYTES -> (byte) GET_BYTE.invokeExact(checked(object), offset);
        case Short.BYTES -> (short) GET_SHORT.invokeExact(checked(object), offset);
        case Integer.BYTES -> (int) GET_INT.invokeExact(checked(object), offset);
        default -> (long) GET_LONG.invokeExact(checked(object), offset);
      };
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  public void setBits(Object object, long bits) {
    try {
      switch (requireNonNull(primitive).bytes()) {
        case Byte.BYTES -> {
          PUT_BYTE.invokeExact(checked(object), offset, (byte) bits);
        }
        case Short.BYTES -> {
          PUT_SHORT.invokeExact(checked(object), offset, (short) bits);
        }
        case Integer.BYTES -> {
          PUT_INT.invokeExact(checked(object), offset, (int) bits);
        }
        default -> {
          PUT_LONG.invokeExact(checked(object), offset, bits);
        }
      }
    } catch (Throwable failed) {
      throw JvmInternals.unchecked(failed);
    }
  }

  private Object checked(Object object) {
    return owner.cast(requireNonNull(object));
  }

  private static MethodHandle getter(String name, Class<?> type) {
    return JvmInternals.unsafe(name, type, Object.class, long.class);
  }

  private static MethodHandle setter(String name, Class<?> type) {
    return JvmInternals.unsafe(name, void.class, Object.class, long.class, type);
  }
}
