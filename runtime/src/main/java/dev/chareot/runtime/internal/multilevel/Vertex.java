package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A chare, a cluster of chares, or all that is pinned to a processor.
 *
 * @param name the lowest of those of its chares, which puts the vertices in order for a strategy
 * @param processor where it is now, or where most of its load is
 * @param position empty if it has none
 */
public record Vertex(
    long name, double load, long sizeBytes, int processor, boolean pinned, double[] position) {
  static Vertex read(Parcel parcel) {
    long name = parcel.next();
    double load = parcel.nextDouble();
    long sizeBytes = parcel.next();
    long place = parcel.next();
    double[] position = new double[(int) place >> 1];
    Arrays.setAll(position, axis -> parcel.nextDouble());
    return new Vertex(name, load, sizeBytes, Words.high(place), (place & 1) == 1, position);
  }

  void write(Words words) {
    words
        .add(name)
        .addDouble(load)
        .add(sizeBytes)
        .add(Words.pair(processor, position.length << 1 | (pinned ? 1 : 0)));
    for (double coordinate : position) {
      words.addDouble(coordinate);
    }
  }

  /** The cluster of some vertices. */
  static Vertex of(List<Vertex> members) {
    if (members.size() == 1) {
      return members.get(0);
    }
    double load = 0;
    long sizeBytes = 0;
    Map<Integer, Double> byProcessor = new HashMap<>();

    for (Vertex member : members) {
      load += member.load;
      sizeBytes += member.sizeBytes;
      byProcessor.merge(member.processor, member.load, Double::sum);
    }
    long name = members.stream().mapToLong(Vertex::name).min().orElseThrow();
    return new Vertex(
        name,
        load,
        sizeBytes,
        busiest(byProcessor, name),
        members.get(0).pinned,
        medianPosition(members));
  }

  /**
   * Ties go by a hash, since members come in the order of their JVMs and the first would often win.
   */
  private static int busiest(Map<Integer, Double> loadByProcessor, long name) {
    return Collections.max(
        loadByProcessor.keySet(),
        Comparator.<Integer, Double>comparing(loadByProcessor::get)
            .thenComparingLong(processor -> VertexIds.mix(name, processor)));
  }

  /** A mean would put a cluster that spans a periodic boundary in the middle of space. */
  private static double[] medianPosition(List<Vertex> members) {
    int axes = members.stream().mapToInt(member -> member.position.length).max().orElseThrow();
    double[] median = new double[axes];
    for (int axis = 0; axis < axes; axis++) {
      int along = axis;
      double[] sorted =
          members.stream()
              .filter(member -> member.position.length > along)
              .mapToDouble(member -> member.position[along])
              .sorted()
              .toArray();
      median[axis] = sorted[sorted.length / 2];
    }
    return median;
  }
}
