package dev.chareot.runtime.internal.serialization;

import java.math.BigDecimal;
import java.math.BigInteger;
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
import java.util.Objects;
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

/** The values in the golden sections. Their classes and fields must stay as they are. */
final class StoredSample {
  enum Colour {
    RED,
    GREEN
  }

  record Point(int x, Colour colour) {}

  /** Its hash code comes from a field that is read after the containers that hold it. */
  static final class Person implements Comparable<Person> {
    final Set<Person> friends = new HashSet<>();
    final Map<Person, String> notes = new HashMap<>();
    final Set<Person> ranked = new TreeSet<>();
    final String name;

    Person(String name) {
      this.name = name;
    }

    @Override
    public int compareTo(Person other) {
      return name.compareTo(other.name);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Person person && Objects.equals(name, person.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private StoredSample() {}

  /** Three people who all know each other, and then one of each kind that format 1 could hold. */
  static List<Object> ofVersion1() {
    List<Person> people = Stream.of("a", "b", "c").map(Person::new).toList();
    for (Person person : people) {
      person.friends.addAll(people);
      person.ranked.addAll(people);
      people.forEach(other -> person.notes.put(other, other.name));
    }
    return new ArrayList<>(
        List.of(
            people.get(0),
            new Point(1, Colour.GREEN),
            List.of('c', (byte) 1, (short) 2, 3, 4L, 5f, 6.0, true, "text"),
            List.of(BigInteger.TEN, new BigDecimal("0.1"), BitSet.valueOf(new long[] {5})),
            List.of(new UUID(1, 2), Duration.ofMillis(3), Instant.EPOCH),
            List.of(Optional.of(1), OptionalInt.of(1), OptionalLong.of(2), OptionalDouble.of(3)),
            List.of(List.of(), Set.of(), Map.of(), List.of(1), Set.of(1), Map.of(1, 2)),
            List.of(Set.of(1, 2, 3), Map.of(1, 2, 3, 4), Arrays.asList(1, null)),
            List.of(Collections.emptyList(), Collections.emptySet(), Collections.emptyMap()),
            Collections.singletonList(new LinkedHashSet<>(List.of(2, 1))),
            new TreeMap<>(Map.of(1, new LinkedHashMap<>(Map.of(1, 2)))),
            new ConcurrentHashMap<>(Map.of(1, new HashSet<>())),
            EnumSet.of(Colour.RED),
            new EnumMap<>(Map.of(Colour.RED, 1)),
            new double[][] {{1}, {2, 3}},
            new int[] {-1, 300},
            new PriorityQueue<>(List.of(3, 1, 2)),
            new ArrayDeque<>(List.of(2, 1)),
            List.of(new AtomicBoolean(true), new AtomicInteger(2), new AtomicLong(3)),
            new Random(7)));
  }
}
