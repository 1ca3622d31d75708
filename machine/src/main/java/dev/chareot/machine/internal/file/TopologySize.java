package dev.chareot.machine.internal.file;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The size of a topology: a shape such as {@code 8x8x8}, or a count of nodes, which is a shape of
 * one side.
 */
record TopologySize(List<Integer> sides) {
  static final int MAX_PROCESSORS = 1 << 20;

  /** Reads a size, and has {@code refusal} turn what is wrong with it into an exception. */
  static TopologySize parse(String text, Function<String, IllegalArgumentException> refusal) {
    List<Integer> sides = new ArrayList<>();
    long nodes = 1;
    for (String digits : text.toLowerCase(Locale.ROOT).split("x", -1)) {
      if (!digits.matches("-?[0-9]+")) {
        throw refusal.apply("has the size '" + digits + "', which is not a whole number");
      }
      double side = Double.parseDouble(digits);
      if (side < 1) {
        throw refusal.apply("has the size " + digits + ", but every size must be at least 1");
      }
      if (side * nodes > MAX_PROCESSORS) {
        throw refusal.apply(overLimit());
      }
      sides.add((int) side);
      nodes *= (int) side;
    }
    return new TopologySize(List.copyOf(sides));
  }

  static String overLimit() {
    return String.format(Locale.ROOT, "has more than the limit of %,d processors", MAX_PROCESSORS);
  }

  int nodes() {
    return sides.stream().reduce(1, Math::multiplyExact);
  }

  boolean isCount() {
    return sides.size() == 1;
  }

  /** Whether each side is a whole multiple of the unit's. */
  boolean isMultipleOf(TopologySize unit) {
    return sides.size() == unit.sides.size()
        && IntStream.range(0, sides.size()).allMatch(d -> sides.get(d) % unit.sides.get(d) == 0);
  }

  /** Grows this shape to hold {@code factor} times the nodes, and keeps it as even as it can. */
  TopologySize times(int factor) {
    List<Integer> primes = new ArrayList<>();
    int rest = factor;
    for (int prime = 2; rest > 1; prime++) {
      for (; rest % prime == 0; rest /= prime) {
        primes.add(0, prime);
      }
    }
    List<Integer> grown = new ArrayList<>(sides);
    for (int prime : primes) {
      int shortest = grown.lastIndexOf(Collections.min(grown));
      grown.set(shortest, grown.get(shortest) * prime);
    }
    return new TopologySize(List.copyOf(grown));
  }

  @Override
  public String toString() {
    return sides.stream().map(String::valueOf).collect(Collectors.joining("x"));
  }
}
