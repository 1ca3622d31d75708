package dev.chareot.runtime.internal.handover;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The chares that leave the JVMs of some workers.
 *
 * @param bytesByJvm their serialized size, by the new number of the JVM that they go to
 * @param obstacle why they cannot go, or null
 */
public record Departures(long chares, Map<Integer, Long> bytesByJvm, @Nullable String obstacle) {
  static Departures impossible(String obstacle) {
    return new Departures(0, Map.of(), obstacle);
  }

  static Departures sum(List<Departures> parts) {
    Map<Integer, Long> bytes = new TreeMap<>();
    parts.forEach(
        part -> part.bytesByJvm().forEach((jvm, more) -> bytes.merge(jvm, more, Long::sum)));
    return new Departures(
        parts.stream().mapToLong(Departures::chares).sum(),
        bytes,
        parts.stream().map(Departures::obstacle).filter(Objects::nonNull).findFirst().orElse(null));
  }

  public long bytes() {
    return bytesByJvm.values().stream().mapToLong(bytes -> bytes).sum();
  }
}
