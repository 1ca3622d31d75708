package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.Index;
import dev.chareot.runtime.internal.run.Catalog;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecTest {
  private final MovableTypes types = new MovableTypes(CodecTest.class);
  private final Catalog catalog = new Catalog();

  private enum Side {
    LEFT {
      @Override
      public String toString() {
        return "a constant with a body";
      }
    },
    RIGHT
  }

  private sealed interface Tree {}

  private record Leaf(Side side, Double weight, Optional<String> label) implements Tree {}

  private record Fork(Tree left, Tree right) implements Tree {}

  private record Typed(EnumSet<Side> set, EnumMap<Side, Integer> map) {}

  private static final class Outer {
    final int[] shared = {1};
    final int[] alias = shared;
    final Inner inner = new Inner();
    transient String cache = "built by the constructor";

    final class Inner {
      Outer outer() {
        return Outer.this;
      }
    }
  }

  private static final class TaggedList extends ArrayList<Integer> {}

  static Stream<Object> values() {
    Double boxed = 1e9;
    return Stream.of(
        new Fork(
            new Leaf(Side.LEFT, 1.5, Optional.of("a")),
            new Leaf(Side.RIGHT, null, Optional.empty())),
        Side.LEFT,
        EnumSet.of(Side.LEFT),
        EnumSet.noneOf(Side.class),
        new EnumMap<>(Map.of(Side.LEFT, 1)),
        new Typed(EnumSet.of(Side.RIGHT), new EnumMap<>(Map.of(Side.RIGHT, 2))),
        new Typed(EnumSet.noneOf(Side.class), new EnumMap<>(Side.class)),
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        Set.of(),
        Set.of(1),
        Set.of(1, 2, 3),
        Map.of(),
        Map.of(1, 2),
        Map.of(1, 2, 3, 4),
        Stream.of(1, null, 3).toList(),
        Arrays.asList(1, null),
        List.of(boxed, boxed, 1e9, 'c', (byte) 1, (short) 2, 3f, true),
        Collections.emptyList(),
        Collections.emptySet(),
        Collections.emptyMap(),
        Collections.singletonList(1),
        new ArrayList<>(List.of(1)),
        new HashSet<>(Set.of(1)),
        new LinkedHashSet<>(List.of(2, 1)),
        new TreeSet<>(Set.of(1, 2)),
        new HashMap<>(Map.of(1, 2)),
        new LinkedHashMap<>(Map.of(1, 2)),
        new TreeMap<>(Map.of(1, 2)),
        new ConcurrentHashMap<>(Map.of(1, 2)),
        BigInteger.TEN.pow(40),
        new BigDecimal("0.1"),
        BitSet.valueOf(new long[] {5}),
        new UUID(1, 2),
        Duration.ofMillis(3),
        Instant.EPOCH,
        OptionalInt.of(1),
        OptionalLong.of(2),
        OptionalDouble.of(3),
        Index.of(1, -2),
        new double[][] {{1}, {2, 3}});
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // The builder is what must move.
  static Stream<Object> valuesWithoutEquals() {
    return Stream.of(
        new StringBuilder("text"),
        new AtomicBoolean(true),
        new AtomicInteger(2),
        new AtomicLong(3),
        new ArrayDeque<>(List.of(2, 1)),
        new PriorityQueue<>(List.of(2, 1)));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueIsEqualAfterAMove(Object value) {
    assertThat(moved(value)).isEqualTo(value);
  }

  @ParameterizedTest
  @MethodSource("valuesWithoutEquals")
  void aValueWithoutEqualsPrintsTheSameAfterAMove(Object value) {
    assertThat(moved(value)).hasSameClassAs(value).hasToString(value.toString());
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueAlwaysHasTheSameBytes(Object value) {
    Codec codec = new Codec(types, catalog);
    byte[] first = codec.write(value);
    codec.write(new Outer());
    assertThat(codec.write(value)).isEqualTo(first);
  }

  @Test
  void aGeneratorGoesOnWhereItLeftOff() {
    Random random = new Random(1);
    random.nextLong();
    assertThat(((Random) moved(random)).nextLong()).isEqualTo(random.nextLong());
  }

  @Test
  void aliasesAndAnInnerClasssOwnerSurvive() {
    Outer moved = (Outer) moved(new Outer());
    assertThat(moved.alias).isSameAs(moved.shared);
    assertThat(moved.inner.outer()).isSameAs(moved);
  }

  @Test
  void noConstructorRunsOnArrival() {
    assertThat(((Outer) moved(new Outer())).cache).isNull();
  }

  @Test
  void aSubclassOfAJdkCollectionIsRefusedRatherThanLosingItsFields() {
    assertThatThrownBy(() -> moved(new TaggedList()))
        .hasMessageContaining("it is a subclass of java.util.ArrayList");
  }

  @Test
  void aValueBehindOpenFieldsIsRefusedWithItsPath() {
    assertThatThrownBy(() -> moved(new Holder(new Holder(Path.of("a")))))
        .hasMessageStartingWith("Holder.content.content cannot move");
  }

  private record Holder(Object content) {}

  /** The reader is older than the writer, as a worker's is when another meets a class first. */
  private Object moved(Object value) {
    Codec reader = new Codec(types, catalog);
    return reader.read(new Codec(types, catalog).write(value));
  }
}
