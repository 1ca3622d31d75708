package dev.chareot.runtime.internal.storage.version1;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The JDK's classes that format 1 can hold, and the readers of those that Kryo's own did not write.
 */
final class Version1JdkTypes {
  private static final ObjectInputFilter ONLY_RANDOM =
      ObjectInputFilter.Config.createFilter("maxdepth=1;java.util.Random;!*");

  private static final Set<Class<?>> CLASSES =
      new HashSet<>(
          List.of(
              Object.class,
              String.class,
              StringBuilder.class,
              Boolean.class,
              Character.class,
              Byte.class,
              Short.class,
              Integer.class,
              Long.class,
              Float.class,
              Double.class,
              BigInteger.class,
              BigDecimal.class,
              BitSet.class,
              UUID.class,
              Random.class,
              Duration.class,
              Instant.class,
              Optional.class,
              OptionalInt.class,
              OptionalLong.class,
              OptionalDouble.class,
              AtomicBoolean.class,
              AtomicInteger.class,
              AtomicLong.class,
              ArrayList.class,
              LinkedList.class,
              ArrayDeque.class,
              PriorityQueue.class,
              HashSet.class,
              LinkedHashSet.class,
              TreeSet.class,
              HashMap.class,
              LinkedHashMap.class,
              TreeMap.class,
              EnumMap.class,
              ConcurrentHashMap.class,
              Arrays.asList(0, 1).getClass(),
              List.of().getClass(),
              List.of(0).getClass(),
              Set.of().getClass(),
              Set.of(0).getClass(),
              Map.of().getClass(),
              Map.of(0, 0).getClass(),
              Collections.emptyList().getClass(),
              Collections.emptySet().getClass(),
              Collections.emptyMap().getClass(),
              Collections.singletonList(0).getClass()));

  private Version1JdkTypes() {}

  static boolean allows(Class<?> type) {
    if (type.isArray()
        || Enum.class.isAssignableFrom(type)
        || EnumSet.class.isAssignableFrom(type)) {
      return true;
    }
    if (SerializedFields.isPlatform(type)) {
      return CLASSES.contains(type);
    }
    return Set.of(Object.class, Record.class, Number.class)
            .contains(SerializedFields.platformAncestorOf(type))
        && !Collection.class.isAssignableFrom(type)
        && !Map.class.isAssignableFrom(type);
  }

  static void addSerializersTo(Kryo kryo) {
    kryo.addDefaultSerializer(Random.class, new ReadOnlySerializer<>(Version1JdkTypes::readRandom));
    kryo.addDefaultSerializer(UUID.class, new DefaultSerializers.UUIDSerializer());
    kryo.addDefaultSerializer(
        AtomicBoolean.class, new DefaultSerializers.AtomicBooleanSerializer());
    kryo.addDefaultSerializer(
        AtomicInteger.class, new DefaultSerializers.AtomicIntegerSerializer());
    kryo.addDefaultSerializer(AtomicLong.class, new DefaultSerializers.AtomicLongSerializer());
    kryo.addDefaultSerializer(
        EnumMap.class, new ReadOnlySerializer<>(Version1JdkTypes::readEnumMap));
    kryo.addDefaultSerializer(
        Stream.empty().toList().getClass(), new ReadOnlySerializer<>(Version1JdkTypes::readList));
  }

  private static List<?> readList(Kryo kryo, Input input) {
    Object[] elements = new Object[input.validateArrayLength(input.readVarInt(true))];
    Arrays.setAll(elements, index -> kryo.readClassAndObject(input));
    return Arrays.stream(elements).toList();
  }

  private static Random readRandom(Kryo kryo, Input input) {
    try {
      ObjectInputStream stream = new ObjectInputStream(input);
      stream.setObjectInputFilter(ONLY_RANDOM);
      return (Random) stream.readObject();
    } catch (IOException | ClassNotFoundException failed) {
      throw new IllegalStateException(failed);
    }
  }

  @SuppressWarnings("unchecked") // The class that was written is the keys'.
  private static <K extends Enum<K>> Object readEnumMap(Kryo kryo, Input input) {
    Class<K> keyType = kryo.readClass(input).getType();
    EnumMap<K, Object> map = new EnumMap<>(keyType);
    kryo.reference(map);
    for (int left = input.readVarInt(true); left > 0; left--) {
      map.put(kryo.readObject(input, keyType), kryo.readClassAndObject(input));
    }
    return map;
  }
}
