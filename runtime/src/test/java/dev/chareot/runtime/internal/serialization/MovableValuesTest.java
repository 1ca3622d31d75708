package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.Index;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.LoggerFactory;

/** The JDK's classes behave after a transfer as they did before it. */
@SuppressWarnings("JdkObsolete")
class MovableValuesTest {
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

  private record Holder(Object content) {}

  private static final class TaggedList extends ArrayList<Integer> {
    String tag = "";
    int added;

    @Override
    public boolean add(Integer value) {
      added++;
      return super.add(value);
    }
  }

  private static final class RecentTwo extends LinkedHashMap<String, Integer> {
    RecentTwo() {
      super(4, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
      return size() > 2;
    }
  }

  private static final class Diverged extends IllegalStateException {
    final int step;

    Diverged(int step, Throwable cause) {
      super("diverged", cause);
      this.step = step;
    }
  }

  static Stream<Object> values() {
    Double boxed = 1e9;
    ZonedDateTime twice = ZonedDateTime.parse("2026-10-25T02:30+02:00[Europe/Paris]");
    return Stream.of(
        new Fork(
            new Leaf(Side.LEFT, 1.5, Optional.of("a")),
            new Leaf(Side.RIGHT, null, Optional.empty())),
        Side.LEFT,
        DayOfWeek.MONDAY,
        EnumSet.of(Side.LEFT),
        EnumSet.noneOf(Side.class),
        EnumSet.allOf(Character.UnicodeScript.class),
        new EnumMap<>(Map.of(Side.LEFT, 1)),
        new Typed(EnumSet.of(Side.RIGHT), new EnumMap<>(Map.of(Side.RIGHT, 2))),
        new Typed(EnumSet.noneOf(Side.class), new EnumMap<>(Side.class)),
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        List.of(1, 2, 3).subList(1, 3),
        Set.of(),
        Set.of(1),
        Set.of(1, 2, 3),
        Map.of(),
        Map.of(1, 2),
        Map.of(1, 2, 3, 4),
        Map.of(1, 2, 3, 4).keySet(),
        Map.entry(1, 2),
        Stream.of(1, null, 3).toList(),
        Arrays.asList(1, null),
        List.of(boxed, boxed, 1e9, 'c', '\uffff', (byte) -1, (short) -2, 3f, true, Long.MIN_VALUE),
        "half a pair: \ud800, and \u00e9",
        Collections.emptyList(),
        Collections.emptySet(),
        Collections.emptyMap(),
        Collections.singletonList(1),
        Collections.singleton(1),
        Collections.singletonMap(1, 2),
        Collections.nCopies(3, "a"),
        Collections.checkedList(new ArrayList<>(List.of(1)), Integer.class),
        Collections.synchronizedMap(new HashMap<>(Map.of(1, 2))),
        new ArrayList<>(List.of(1)),
        new Vector<>(List.of(1)),
        new HashSet<>(Set.of(1)),
        new LinkedHashSet<>(List.of(2, 1)),
        new TreeSet<>(Set.of(1, 2)),
        new HashMap<>(Map.of(1, 2)),
        new HashMap<>(1000),
        new LinkedHashMap<>(Map.of(1, 2)),
        new TreeMap<>(Map.of(1, 2)),
        new ConcurrentHashMap<>(Map.of(1, 2)),
        new ConcurrentHashMap<>(),
        BigInteger.TEN.pow(40),
        new BigDecimal("0.10"),
        MathContext.DECIMAL64,
        BitSet.valueOf(new long[] {5}),
        new UUID(1, 2),
        Duration.ofMillis(-3),
        Instant.EPOCH,
        LocalDate.MAX,
        LocalTime.NOON,
        twice.toLocalDateTime(),
        twice,
        twice.withLaterOffsetAtOverlap(),
        twice.toOffsetDateTime(),
        twice.toOffsetDateTime().toOffsetTime(),
        twice.getZone(),
        ZoneOffset.ofHours(-3),
        Period.of(1, -2, 3),
        Year.of(-12_000),
        YearMonth.of(12_000, 2),
        MonthDay.of(2, 29),
        Clock.systemUTC(),
        Date.from(Instant.ofEpochMilli(5)),
        Path.of("a folder", "log.txt"),
        new File("log.txt"),
        URI.create("file:/a"),
        StandardCharsets.UTF_16,
        Locale.CANADA_FRENCH,
        ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1),
        Logger.getLogger("a.logger"),
        LoggerFactory.getLogger("a.logger"),
        String.class,
        int[].class,
        Comparator.naturalOrder(),
        Comparator.reverseOrder(),
        String.CASE_INSENSITIVE_ORDER,
        OptionalInt.of(1),
        OptionalLong.of(2),
        OptionalDouble.of(3),
        Index.of(1, -2),
        new boolean[] {true, false},
        new char[] {'a'},
        new short[] {-1},
        new float[] {1},
        new long[] {-1},
        new double[][] {{1}, {2, 3}});
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // The builder is what must move.
  static Stream<Object> valuesWithoutEquals() {
    LongAdder adder = new LongAdder();
    adder.add(7);
    return Stream.of(
        new StringBuilder("text"),
        new StringWriter().append("text"),
        Pattern.compile("a(?i)b"),
        new AtomicBoolean(true),
        new AtomicInteger(2),
        new AtomicLong(3),
        new StringJoiner(",").add("a").add("b"),
        new AtomicReference<>("a"),
        new AtomicIntegerArray(new int[] {1, 2}),
        adder,
        IntStream.of(1, 5).summaryStatistics(),
        new ArrayDeque<>(List.of(2, 1)),
        new PriorityQueue<>(List.of(3, 2, 1)),
        new ArrayBlockingQueue<>(500, true, List.of(2, 1)),
        new LinkedBlockingQueue<>(List.of(2, 1)));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueIsEqualAfterATransfer(Object value) {
    for (TransferMode mode : TransferMode.values()) {
      assertThat(mode.take(value)).as("%s", mode).isEqualTo(value).hasSameClassAs(value);
    }
  }

  @ParameterizedTest
  @MethodSource("valuesWithoutEquals")
  void aValueWithoutEqualsPrintsTheSameAfterATransfer(Object value) {
    for (TransferMode mode : TransferMode.values()) {
      assertThat(mode.take(value)).hasSameClassAs(value).hasToString(value.toString());
    }
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueAlwaysHasTheSameBytes(Object value) {
    PortableCodec codec = PortableCodec.forWire(TransferMode.newTypes());
    byte[] first = codec.write(value);
    codec.write(new Holder(new TaggedList()));

    assertThat(codec.write(value)).isEqualTo(first);
  }

  @ParameterizedTest
  @EnumSource
  void everyGeneratorGoesOnWhereItLeftOff(TransferMode mode) {
    Stream<RandomGenerator> algorithms =
        RandomGeneratorFactory.all()
            .filter(factory -> !factory.isStochastic())
            .map(factory -> factory.create(7));
    Stream.concat(algorithms, Stream.of(new SplittableRandom(1).split(), new Random(2) {}))
        .forEach(
            generator -> {
              generator.nextGaussian();
              RandomGenerator moved = mode.take(new RandomGenerator[] {generator})[0];
              assertThat(moved.nextGaussian()).isEqualTo(generator.nextGaussian());
              assertThat(moved.longs(9).toArray()).isEqualTo(generator.longs(9).toArray());
            });
  }

  @ParameterizedTest
  @EnumSource
  void theJdksComparatorsStillOrder(TransferMode mode) {
    Comparator<Map.Entry<String, Integer>> order =
        Map.Entry.<String, Integer>comparingByValue(
                Comparator.nullsFirst(Comparator.reverseOrder()))
            .thenComparing(Map.Entry.comparingByKey(String.CASE_INSENSITIVE_ORDER))
            .reversed();
    Queue<Map.Entry<String, Integer>> queue = mode.take(new PriorityQueue<>(order));
    queue.addAll(List.of(Map.entry("c", 2), Map.entry("a", 1), Map.entry("B", 1)));

    assertThat(Stream.generate(queue::remove).limit(3).map(Map.Entry::getKey))
        .containsExactly("B", "a", "c");
  }

  @ParameterizedTest
  @EnumSource
  void aSubclassOfACollectionKeepsItsFieldsAndItsRules(TransferMode mode) {
    TaggedList list = new TaggedList();
    list.tag = "mine";
    list.add(4);
    RecentTwo recent = new RecentTwo();
    recent.put("a", 1);
    recent.put("b", 2);

    TaggedList movedList = mode.take(list);
    RecentTwo movedRecent = mode.take(recent);
    assertThat(movedRecent.get("a")).isEqualTo(1);
    movedRecent.put("c", 3);

    assertThat(List.<Object>of(movedList.tag, movedList.added, movedList))
        .containsExactly("mine", 1, List.of(4));
    assertThat(movedRecent.keySet()).containsExactly("a", "c");
  }

  @ParameterizedTest
  @EnumSource
  @SuppressWarnings("unchecked")
  void aViewStaysAViewOfWhatMovedWithIt(TransferMode mode) {
    List<Integer> list = new ArrayList<>(List.of(1, 2));
    list.add(3);
    TreeMap<Integer, String> map = new TreeMap<>(Map.of(1, "a", 9, "z"));
    Integer[] array = {1, 2};
    Object[] moved =
        mode.take(
            new Object[] {
              list.subList(1, 3),
              Collections.unmodifiableList(list),
              map.headMap(5).keySet(),
              map,
              Arrays.asList(array),
              array
            });

    ((List<Integer>) moved[0]).set(0, 7);
    ((Map<Integer, String>) moved[3]).put(2, "b");
    ((Integer[]) moved[5])[0] = 8;

    assertThat((List<Integer>) moved[1]).containsExactly(1, 7, 3);
    assertThat((Set<Integer>) moved[2]).containsExactly(1, 2);
    assertThat((List<Integer>) moved[4]).containsExactly(8, 2);
    assertThat(list).containsExactly(1, 2, 3);
  }

  @ParameterizedTest
  @EnumSource
  void aBufferKeepsItsPlaceItsOrderAndItsSlices(TransferMode mode) {
    ByteBuffer whole =
        ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putInt(5).mark().putInt(6);
    ByteBuffer direct = ByteBuffer.allocateDirect(8).putInt(9).flip();
    ByteBuffer[] moved =
        mode.take(new ByteBuffer[] {whole, whole.slice().asReadOnlyBuffer(), direct});
    moved[0].put(8, (byte) 3);

    assertThat(moved[0].reset().getInt()).isEqualTo(6);
    assertThat(List.<Object>of(moved[1].get(0), moved[1].isReadOnly()))
        .containsExactly((byte) 3, true);
    assertThat(List.<Object>of(moved[2].isDirect(), moved[2].getInt())).containsExactly(true, 9);
  }

  @ParameterizedTest
  @EnumSource
  void anExceptionKeepsItsFieldsItsCauseAndItsTrace(TransferMode mode) {
    Diverged thrown = new Diverged(4, new IOException("the disk"));
    thrown.addSuppressed(new NullPointerException("also"));

    Diverged moved = mode.take(thrown);

    assertThat(moved).hasMessage("diverged").hasRootCauseMessage("the disk");
    assertThat(moved.step).isEqualTo(4);
    assertThat(moved.getSuppressed()[0]).hasMessage("also").hasNoCause();
    assertThat(moved.getStackTrace()).isNotEmpty().isEqualTo(thrown.getStackTrace());
  }

  @ParameterizedTest
  @EnumSource
  void aHashMapIteratesAsBeforeEvenAfterFurtherChanges(TransferMode mode) {
    Random random = new Random(1);
    // Coordinates packed like this collide, so the bins become trees.
    Supplier<Long> cell = () -> (long) random.nextInt(60) << 32 | random.nextInt(60);
    for (Map<Long, Integer> map :
        List.<Map<Long, Integer>>of(
            new HashMap<>(), new ConcurrentHashMap<>(), new Hashtable<>())) {
      Stream.generate(cell).limit(3000).forEach(key -> map.put(key, 0));
      Stream.generate(cell).limit(3000).forEach(map::remove);
      Map<Long, Integer> moved = mode.take(map);
      assertThat(List.copyOf(moved.keySet())).isEqualTo(List.copyOf(map.keySet()));

      for (Long key : Stream.generate(cell).limit(2000).toList()) {
        assertThat(moved.put(key, 1)).isEqualTo(map.put(key, 1));
      }
      assertThat(List.copyOf(moved.keySet())).isEqualTo(List.copyOf(map.keySet()));
    }
  }

  @Test
  void aValueBehindOpenFieldsIsRefusedWithItsPath() {
    Holder holder = new Holder(List.of(new Holder(Thread.currentThread())));

    assertThatThrownBy(() -> TransferMode.WIRE.take(holder))
        .hasMessageStartingWith("Holder.content[].content cannot move")
        .hasMessageContaining("it is a java.lang.Thread");
  }

  @ParameterizedTest
  @EnumSource
  void comparatorsMadeFromLambdasStillOrderAfterTwoTransfers(TransferMode mode) {
    List<Comparator<String>> orders =
        List.of(
            Comparator.comparing(String::length).thenComparing(text -> text.charAt(0)),
            Comparator.comparingInt(String::hashCode).reversed(),
            Comparator.<String>comparingDouble(text -> -text.indexOf('a'))
                .thenComparing(String::trim),
            (one, other) -> other.compareTo(one),
            String::compareToIgnoreCase);
    List<String> words = List.of("ba", "B", "ab", "c", "Cca");

    for (Comparator<String> order : orders) {
      TreeSet<String> moved = mode.take(mode.take(new TreeSet<>(order)));
      moved.addAll(words);

      assertThat(moved).containsExactlyElementsOf(words.stream().sorted(order).toList());
    }
  }

  /** Its queues' comparators lead back to it. */
  private static final class Search {
    final double[] distances = {3, 1, 2};
    final List<Queue<Integer>> queues = new ArrayList<>();

    Search(int sign) {
      queues.add(new PriorityQueue<>(Comparator.comparingDouble(node -> sign * distances[node])));
      queues.add(new PriorityQueue<>(this::compare));
      queues.add(
          new PriorityQueue<>(
              (Comparator<Integer> & Serializable) (one, other) -> sign * compare(one, other)));
    }

    private int compare(int one, int other) {
      return Double.compare(distances[one], distances[other]);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aComparatorKeepsWhatItCapturesEvenInACycle(TransferMode mode) {
    Search moved = mode.take(mode.take(new Search(1)));
    moved.distances[0] = 1.5;

    for (Queue<Integer> queue : moved.queues) {
      queue.addAll(List.of(0, 1, 2));
      assertThat(Stream.generate(queue::remove).limit(3)).containsExactly(1, 0, 2);
    }
  }

  @Test
  void whatAComparatorCapturesMayBeRefusedWithItsPath() {
    Thread thread = Thread.currentThread();
    Holder holder =
        new Holder(new TreeSet<Integer>(Comparator.comparing(key -> thread.getName() + key)));

    assertThatThrownBy(() -> TransferMode.WIRE.take(holder))
        .hasMessageStartingWith("Holder.content.comparator() cannot move")
        .hasMessageContaining("it is a java.lang.Thread");
  }

  @ParameterizedTest
  @EnumSource
  void entriesTakenFromAMapArriveReadOnly(TransferMode mode) {
    Map<String, Integer> counts = Map.of("a", 1);
    List<Map.Entry<String, Integer>> entries = new ArrayList<>();
    Stream.of(new HashMap<>(counts), new TreeMap<>(counts), new ConcurrentHashMap<>(counts))
        .forEach(map -> entries.addAll(map.entrySet()));

    List<Map.Entry<String, Integer>> moved = mode.take(entries);

    assertThat(moved).isEqualTo(Collections.nCopies(3, Map.entry("a", 1)));
    assertThatThrownBy(() -> moved.get(0).setValue(2))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @ParameterizedTest
  @EnumSource
  @SuppressWarnings("ArrayAsKeyOfSetOrMap") // Arrays hash by identity.
  void aSetOfKeysThatHashByIdentityStreamsInItsOrder(TransferMode mode) {
    for (boolean cyclic : List.of(false, true)) {
      Set<Object[]> set = new HashSet<>();
      for (int number = 0; number < 40; number++) {
        set.add(new Object[] {number, cyclic ? set : null});
      }

      assertThat(mode.take(set).stream().map(key -> key[0]).toList())
          .isEqualTo(set.stream().map(key -> key[0]).toList());
    }
  }
}
