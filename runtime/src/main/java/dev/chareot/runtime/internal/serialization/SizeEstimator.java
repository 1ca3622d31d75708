package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.model.ChareReference;
import dev.chareot.runtime.internal.model.SharedHandle;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a value's serialized size without serializing it: the bytes of its primitives, plus a
 * length for each array, string and collection. An object reached twice counts once.
 */
public final class SizeEstimator {
  private static final int LENGTH_BYTES = 4;
  private static final int HANDLE_BYTES = 8;

  private static final Map<Class<?>, Integer> PRIMITIVES =
      Map.of(
          boolean.class, 1,
          byte.class, Byte.BYTES,
          char.class, Character.BYTES,
          short.class, Short.BYTES,
          int.class, Integer.BYTES,
          float.class, Float.BYTES,
          long.class, Long.BYTES,
          double.class, Double.BYTES);

  /**
   * How to size one class.
   *
   * @param elementBytes the size of an element, if the class is an array of primitives
   * @param leaf whether its instances refer to nothing that needs sizing
   * @param container whether the JDK's code holds its elements
   */
  private record Plan(
      int fixedBytes, int elementBytes, List<Field> references, boolean leaf, boolean container) {
    Plan(int fixedBytes, int elementBytes, List<Field> references, boolean leaf) {
      this(fixedBytes, elementBytes, references, leaf, false);
    }
  }

  private static final ClassValue<Plan> PLANS =
      new ClassValue<>() {
        @Override
        protected Plan computeValue(Class<?> type) {
          return plan(type);
        }
      };

  private SizeEstimator() {}

  /** The size of a primitive type, or 0 for any other. */
  public static int primitiveBytes(Class<?> type) {
    return PRIMITIVES.getOrDefault(type, 0);
  }

  public static long bytesOf(@Nullable Object root) {
    if (root == null) {
      return 0;
    }
    Plan plan = PLANS.get(root.getClass());
    return plan.leaf() ? ownBytes(root, plan) : bytesOfGraph(root);
  }

  private static long bytesOfGraph(Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(8));
    Deque<Object> pending = new ArrayDeque<>();
    pending.add(root);
    long bytes = 0;
    while (!pending.isEmpty()) {
      Object value = pending.removeLast();
      Plan plan = PLANS.get(value.getClass());
      boolean tiny = plan.leaf() && plan.elementBytes() == 0;
      if (tiny || seen.add(value)) {
        bytes += ownBytes(value, plan);
        if (!plan.leaf()) {
          forEachReference(value, plan, next -> Optional.ofNullable(next).ifPresent(pending::add));
        }
      }
    }
    return bytes;
  }

  private static long ownBytes(Object value, Plan plan) {
    if (plan.elementBytes() > 0) {
      return LENGTH_BYTES + (long) plan.elementBytes() * Array.getLength(value);
    }
    if (value instanceof CharSequence text) {
      return (long) LENGTH_BYTES + text.length();
    }
    if (value instanceof ByteBuffer buffer) {
      return (long) LENGTH_BYTES + buffer.capacity();
    }
    if (value instanceof BitSet bits) {
      return (long) LENGTH_BYTES + bits.length() / Byte.SIZE;
    }
    if (value instanceof BigInteger number) {
      return (long) LENGTH_BYTES + number.bitLength() / Byte.SIZE;
    }
    return plan.fixedBytes();
  }

  private static void forEachReference(
      Object value, Plan plan, Consumer<@Nullable Object> visitor) {
    plan.references().forEach(field -> visitor.accept(SerializedFields.read(field, value)));
    if (value instanceof Object[] array) {
      Arrays.asList(array).forEach(visitor);
    } else if (plan.container()) {
      forEachElement(value, visitor);
    }
  }

  private static void forEachElement(Object container, Consumer<@Nullable Object> visitor) {
    try {
      if (container instanceof Collection<?> collection) {
        collection.forEach(visitor);
      } else if (container instanceof Map<?, ?> map) {
        map.keySet().forEach(visitor);
        map.values().forEach(visitor);
      } else {
        ((Optional<?>) container).ifPresent(visitor);
      }
    } catch (ConcurrentModificationException stale) {
      // A view whose list has since changed may still sit in a field. It counts as empty.
    }
  }

  private static Plan plan(Class<?> type) {
    if (type.isArray()) {
      int elementBytes = primitiveBytes(type.getComponentType());
      return new Plan(LENGTH_BYTES, elementBytes, List.of(), elementBytes > 0);
    }
    if (Enum.class.isAssignableFrom(type)) {
      return new Plan(1, 0, List.of(), true);
    }
    if (SharedHandle.class.isAssignableFrom(type)
        || ChareReference.class.isAssignableFrom(type)
        || type.isHidden()) {
      return new Plan(HANDLE_BYTES, 0, List.of(), true);
    }
    Class<?> ancestor = SerializedFields.platformAncestorOf(type);
    boolean container =
        !Modifier.isAbstract(ancestor.getModifiers())
            && Stream.of(Collection.class, Map.class, Optional.class)
                .anyMatch(kind -> kind.isAssignableFrom(ancestor));
    if (!container && SerializedFields.isPlatform(type)) {
      int boxed = primitiveBytes(MethodType.methodType(type).unwrap().returnType());
      return new Plan(boxed > 0 ? boxed : HANDLE_BYTES, 0, List.of(), true);
    }
    List<Field> fields = SerializedFields.of(type);
    int fixedBytes = fields.stream().mapToInt(field -> primitiveBytes(field.getType())).sum();
    List<Field> references =
        fields.stream().filter(field -> !field.getType().isPrimitive()).toList();
    return new Plan(
        fixedBytes + (container ? LENGTH_BYTES : 0),
        0,
        references,
        !container && references.isEmpty(),
        container);
  }
}
