package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import dev.chareot.runtime.internal.serialization.objects.SerializedFields;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Serializes the generators of {@link RandomGenerator#of}. Their package differs between releases
 * of the JDK, so they go by their algorithm's name. Their state is a few integers.
 */
final class RandomAlgorithmSerializer extends TypeSerializer {
  static final TypeSerializer INSTANCE = new RandomAlgorithmSerializer();

  private static final Set<String> PACKAGES = Set.of("jdk.random", "jdk.internal.random");

  private static final ClassValue<List<FieldAccessor>> STATE =
      new ClassValue<>() {
        @Override
        protected List<FieldAccessor> computeValue(Class<?> type) {
          return Stream.of(type.getDeclaredFields())
              .filter(SerializedFields::moves)
              .sorted(Comparator.comparing(Field::getName))
              .map(FieldAccessor::new)
              .toList();
        }
      };

  private RandomAlgorithmSerializer() {
    super(RandomGenerator.class, Kind.LEAF);
  }

  static boolean serves(Class<?> type) {
    return type == RandomGenerator.class
        || (PACKAGES.contains(type.getPackageName())
            && RandomGenerator.class.isAssignableFrom(type));
  }

  @Override
  public void write(Object value, ObjectSink out) {
    out.bytes().writeString(value.getClass().getSimpleName());
    for (FieldAccessor field : STATE.get(value.getClass())) {
      if (field.get(value) instanceof long[] words) {
        LongStream.of(words).forEach(out.bytes()::writeLong);
      } else {
        out.bytes().writeLong(field.getBits(value));
      }
    }
  }

  @Override
  public Object read(ObjectSource in) {
    Object generator = RandomGeneratorFactory.of(in.readText()).create();
    UnreadableException.unless(
        serves(generator.getClass()), "it names an unknown random generator");
    for (FieldAccessor field : STATE.get(generator.getClass())) {
      if (field.get(generator) instanceof long[] words) {
        Arrays.setAll(words, word -> in.bytes().readLong());
      } else {
        field.setBits(generator, in.bytes().readLong());
      }
    }
    return generator;
  }
}
