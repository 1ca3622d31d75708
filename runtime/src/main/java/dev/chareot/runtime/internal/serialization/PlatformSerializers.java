package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Serializers for the JDK's classes that Kryo would otherwise try to open by reflection. */
final class PlatformSerializers {
  private PlatformSerializers() {}

  static void addTo(Kryo kryo) {
    kryo.addDefaultSerializer(Random.class, new OfRandom());
    kryo.addDefaultSerializer(UUID.class, new DefaultSerializers.UUIDSerializer());
    kryo.addDefaultSerializer(
        AtomicBoolean.class, new DefaultSerializers.AtomicBooleanSerializer());
    kryo.addDefaultSerializer(
        AtomicInteger.class, new DefaultSerializers.AtomicIntegerSerializer());
    kryo.addDefaultSerializer(AtomicLong.class, new DefaultSerializers.AtomicLongSerializer());
    kryo.addDefaultSerializer(EnumMap.class, new OfEnumMap<>());
    kryo.addDefaultSerializer(Stream.empty().toList().getClass(), new OfStreamedList());
  }

  /**
   * A list from {@link Stream#toList} has the class of one from {@code List.of}, yet may hold null.
   */
  private static final class OfStreamedList extends Serializer<List<?>> {
    @Override
    public void write(Kryo kryo, Output output, List<?> list) {
      output.writeVarInt(list.size(), true);
      list.forEach(element -> kryo.writeClassAndObject(output, element));
    }

    @Override
    public List<?> read(Kryo kryo, Input input, Class<? extends List<?>> type) {
      Object[] elements = new Object[input.validateArrayLength(input.readVarInt(true))];
      Arrays.setAll(elements, index -> kryo.readClassAndObject(input));
      return Arrays.stream(elements).toList();
    }
  }

  /** Only an object stream can reach the seed. Its filter lets it make nothing else. */
  private static final class OfRandom extends Serializer<Random> {
    private static final ObjectInputFilter ONLY_RANDOM =
        ObjectInputFilter.Config.createFilter("maxdepth=1;java.util.Random;!*");

    @Override
    public void write(Kryo kryo, Output output, Random random) {
      try {
        ObjectOutputStream stream = new ObjectOutputStream(output);
        stream.writeObject(random);
        stream.flush();
      } catch (IOException failed) {
        throw new KryoException(failed);
      }
    }

    @Override
    public Random read(Kryo kryo, Input input, Class<? extends Random> type) {
      try {
        ObjectInputStream stream = new ObjectInputStream(input);
        stream.setObjectInputFilter(ONLY_RANDOM);
        return (Random) stream.readObject();
      } catch (IOException | ClassNotFoundException failed) {
        throw new KryoException(failed);
      }
    }
  }

  /** Unlike Kryo's own, it can move a map that is empty. */
  private static final class OfEnumMap<K extends Enum<K>> extends Serializer<EnumMap<K, Object>> {
    @Override
    public void write(Kryo kryo, Output output, EnumMap<K, Object> map) {
      kryo.writeClass(output, keyTypeOf(map));
      output.writeVarInt(map.size(), true);
      map.forEach(
          (key, value) -> {
            kryo.writeObject(output, key);
            kryo.writeClassAndObject(output, value);
          });
    }

    @Override
    @SuppressWarnings("unchecked") // The class that was written is the keys'.
    public EnumMap<K, Object> read(
        Kryo kryo, Input input, Class<? extends EnumMap<K, Object>> type) {
      Class<K> keyType = kryo.readClass(input).getType();

      EnumMap<K, Object> map = new EnumMap<>(keyType);
      kryo.reference(map);
      for (int left = input.readVarInt(true); left > 0; left--) {
        map.put(kryo.readObject(input, keyType), kryo.readClassAndObject(input));
      }
      return map;
    }

    /** An empty map shows its key type to nothing but an object stream. */
    private Class<?> keyTypeOf(EnumMap<K, Object> map) {
      if (!map.isEmpty()) {
        return map.keySet().iterator().next().getDeclaringClass();
      }
      List<Class<?>> seen = new ArrayList<>();
      try (ObjectOutputStream stream =
          new ObjectOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
              seen.add(type);
            }
          }) {
        stream.writeObject(map);
      } catch (IOException impossible) {
        throw new UncheckedIOException(impossible);
      }
      return seen.stream().filter(Class::isEnum).findFirst().orElseThrow();
    }
  }
}
