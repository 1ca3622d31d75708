package dev.chareot.runtime.internal.serialization.jdk;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import dev.chareot.runtime.internal.serialization.objects.ObjectSerializer;
import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.AbstractCollection;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractQueue;
import java.util.AbstractSequentialList;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the serializer for a class of the JDK, or for the part of a class that it inherits. */
public final class JdkSerializers {
  private static final Map<Class<?>, TypeSerializer> BASIC = index(BasicSerializers.all());

  /** Classes that hold a value and can have subclasses, some of them private. */
  private static final Set<Class<?>> VALUE_FAMILIES =
      Set.of(Path.class, ZoneId.class, Charset.class, System.Logger.class);

  /** Classes whose state is just their fields. */
  private static final Set<Class<?>> BY_FIELDS =
      Set.of(
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          Stack.class,
          ConcurrentSkipListSet.class,
          ConcurrentHashMap.KeySetView.class,
          CopyOnWriteArrayList.class,
          CopyOnWriteArraySet.class,
          AbstractMap.SimpleEntry.class,
          AbstractMap.SimpleImmutableEntry.class,
          Map.entry(0, 0).getClass(),
          Optional.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          AtomicBoolean.class,
          AtomicInteger.class,
          AtomicLong.class,
          AtomicReference.class,
          AtomicIntegerArray.class,
          AtomicLongArray.class,
          AtomicReferenceArray.class,
          AtomicStampedReference.class,
          JvmInternals.jdkClass(AtomicStampedReference.class.getName() + "$Pair"),
          AtomicMarkableReference.class,
          JvmInternals.jdkClass(AtomicMarkableReference.class.getName() + "$Pair"),
          StringJoiner.class,
          Random.class,
          IntSummaryStatistics.class,
          LongSummaryStatistics.class,
          DoubleSummaryStatistics.class,
          ByteArrayOutputStream.class,
          StackTraceElement.class);

  /** Abstract classes that a program's own may extend. */
  private static final Set<Class<?>> SKELETONS =
      Set.of(
          Object.class,
          Record.class,
          Number.class,
          AbstractCollection.class,
          AbstractList.class,
          AbstractSequentialList.class,
          AbstractSet.class,
          AbstractQueue.class,
          AbstractMap.class);

  private static final Set<String> COLLECTION_PACKAGES =
      Set.of("java.util", "java.util.concurrent");

  private JdkSerializers() {}

  /** These load many classes, so a run that needs only the basic ones does without them. */
  private static final class Tables {
    static final Map<Class<?>, TypeSerializer> VALUES = index(ValueSerializers.all());
    static final Map<Class<?>, TypeSerializer> CONTAINERS = index(ContainerSerializers.all());
  }

  private static Map<Class<?>, TypeSerializer> index(Stream<TypeSerializer> serializers) {
    return serializers.collect(Collectors.toUnmodifiableMap(TypeSerializer::type, each -> each));
  }

  /** The serializer of one of the JDK's classes; null if it cannot move. */
  public static @Nullable TypeSerializer serializerOf(Class<?> type) {
    if (BASIC.containsKey(type)) {
      return BASIC.get(type);
    }
    if (Tables.CONTAINERS.containsKey(type)) {
      return Tables.CONTAINERS.get(type);
    }
    if (type == HashSet.class) {
      return HashSetSerializer.INSTANCE;
    }
    if (RandomAlgorithmSerializer.serves(type)) {
      return RandomAlgorithmSerializer.INSTANCE;
    }
    if (movesByFields(type) && !Modifier.isAbstract(type.getModifiers())) {
      return ObjectSerializer.of(type, requireNonNull(partOf(type)), field -> true);
    }
    if (Map.Entry.class.isAssignableFrom(type)) {
      return MapEntrySerializer.INSTANCE;
    }
    if (ByteBuffer.class.isAssignableFrom(type)) {
      return ByteBufferSerializer.INSTANCE;
    }
    return Tables.VALUES.get(
        VALUE_FAMILIES.stream()
            .filter(family -> family.isAssignableFrom(type))
            .findAny()
            .orElse(type));
  }

  /** What a class inherits from this class of the JDK; null if that cannot move. */
  public static ObjectSerializer.@Nullable JdkPart partOf(Class<?> ancestor) {
    if (ancestor == Object.class || ancestor == Record.class) {
      return new ObjectSerializer.JdkPart(null, List.of());
    }
    TypeSerializer container = Tables.CONTAINERS.get(ancestor);
    if (container != null) {
      return new ObjectSerializer.JdkPart(container, List.of());
    }
    if (!SKELETONS.contains(ancestor) && !movesByFields(ancestor)) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    for (Class<?> layer = ancestor; layer != null && container == null; ) {
      fields.addAll(
          0, Stream.of(layer.getDeclaredFields()).filter(JdkSerializers::holdsState).toList());
      layer = layer.getSuperclass();
      container = layer == null || layer == Object.class ? null : Tables.CONTAINERS.get(layer);
    }
    return new ObjectSerializer.JdkPart(container, fields);
  }

  private static boolean movesByFields(Class<?> type) {
    return !type.isInterface()
        && !type.isHidden()
        && (BY_FIELDS.contains(type)
            || Throwable.class.isAssignableFrom(type)
            || (Clock.class.isAssignableFrom(type) && type != Clock.class)
            || isViewOrWrapper(type));
  }

  /** The collections and comparators that have no public class are all views of something. */
  private static boolean isViewOrWrapper(Class<?> type) {
    return !Modifier.isPublic(type.getModifiers())
        && type.getEnclosingClass() != null
        && COLLECTION_PACKAGES.contains(type.getPackageName())
        && Stream.of(Collection.class, Map.class, Comparator.class)
            .anyMatch(kind -> kind.isAssignableFrom(type));
  }

  /** Most transient fields of these classes are state that their own hooks would write. */
  private static boolean holdsState(Field field) {
    Class<?> owner = field.getDeclaringClass();
    boolean cache =
        owner == AbstractMap.class
            || (Throwable.class.isAssignableFrom(owner)
                && owner != NullPointerException.class
                && Modifier.isTransient(field.getModifiers()));
    return !cache && !Modifier.isStatic(field.getModifiers());
  }

  /** Whether a class stands for something in this JVM or outside it, which a copy could not. */
  public static boolean isResource(Class<?> type) {
    return type != ByteArrayOutputStream.class
        && type != StringWriter.class
        && (type.getPackageName().equals("java.util.concurrent.locks")
            || Stream.of(
                    Thread.class,
                    ThreadLocal.class,
                    ClassLoader.class,
                    AutoCloseable.class,
                    Executor.class,
                    Future.class,
                    CountDownLatch.class,
                    Semaphore.class)
                .anyMatch(kind -> kind.isAssignableFrom(type)));
  }
}
