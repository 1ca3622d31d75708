package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Anneals the vertices that one JVM hosts in a round, with all others held where they were.
 *
 * <p>Other JVMs change the same processors' loads meanwhile. So a JVM that hosts one part in k of a
 * processor's movable load expects k times its own change there, and pays one part in k of the
 * penalty for what that would put above the aim.
 */
final class RegionAnnealer {
  private static final int MOST_PROCESSORS_TABULATED = 1024;

  /** The highest k, lest a JVM that hosts little of a processor could move nothing there. */
  private static final double MOST_CROWDING = 16;

  /** The last part of the sweeps takes only moves that gain. */
  private static final double QUENCH = 0.1;

  private final RefinementRules.Distance distance;
  private final List<Integer> processors = new ArrayList<>();
  private final Map<Integer, Integer> numberOfProcessor = new HashMap<>();
  private final int[] senders;
  private final double[] loads;
  private final int[] homes;
  private final int[] starts;
  private final int[] neighbours;
  private final float[] weights;

  /** In this region's own numbers: each vertex's processor, and then each processor itself. */
  private final int[] places;

  private final float[] table;

  /**
   * The settings of a round.
   *
   * @param stiffness the rise in a processor's price for each unit of load above its aim
   * @param homePenalty the cost of being away from the current processor
   * @param loads those of all processors
   * @param movable the part of each of those that some JVM hosts
   */
  record Round(
      int sweeps,
      double firstTemperature,
      double lastTemperature,
      double stiffness,
      double homePenalty,
      double[] loads,
      double[] movable,
      LoadTargets targets) {}

  /** Adds a vertex to the words for its host. */
  static void write(GraphShare graph, int[] mapping, int vertex, Words words) {
    words.add(graph.ids[vertex]).addDouble(graph.vertex(vertex).load());
    words
        .add(Words.pair(mapping[vertex], graph.vertex(vertex).processor()))
        .add(graph.degree(vertex));
    for (int arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++) {
      int neighbour = graph.neighbours[arc];
      words.add(graph.ids[neighbour]).add(Words.pair(mapping[neighbour], graph.bytes[arc]));
    }
  }

  RegionAnnealer(List<Parcel> parcels, RefinementRules.Distance distance) {
    this.distance = distance;
    Words ids = new Words();
    Words loadBits = new Words();
    Words placesAndHomes = new Words();
    Words sendersAndEnds = new Words();
    Words targets = new Words();
    Words traffic = new Words();
    for (Parcel parcel : parcels) {
      while (parcel.hasNext()) {
        ids.add(parcel.next());
        loadBits.add(parcel.next());
        placesAndHomes.add(parcel.next());
        for (int left = parcel.nextInt(); left > 0; left--) {
          targets.add(parcel.next());
          traffic.add(parcel.next());
        }
        sendersAndEnds.add(Words.pair(parcel.sender(), targets.size()));
      }
    }
    long[] sorted = ids.toArray();
    int size = sorted.length;
    senders = Arrays.stream(sendersAndEnds.toArray()).mapToInt(Words::high).toArray();
    starts =
        IntStream.rangeClosed(0, size)
            .map(v -> v == 0 ? 0 : (int) sendersAndEnds.get(v - 1))
            .toArray();
    loads = Arrays.stream(loadBits.toArray()).mapToDouble(Double::longBitsToDouble).toArray();
    int[] own =
        Arrays.stream(placesAndHomes.toArray())
            .mapToInt(pair -> numberOf(Words.high(pair)))
            .toArray();
    neighbours = new int[targets.size()];
    weights = new float[targets.size()];
    for (int arc = 0; arc < neighbours.length; arc++) {
      int found = Arrays.binarySearch(sorted, targets.get(arc));
      neighbours[arc] = found >= 0 ? found : size + numberOf(Words.high(traffic.get(arc)));
      weights[arc] = Words.lowFloat(traffic.get(arc));
    }
    homes =
        Arrays.stream(placesAndHomes.toArray())
            .mapToInt(pair -> numberOfProcessor.getOrDefault((int) pair, -1))
            .toArray();
    int count = processors.size();
    places = IntStream.concat(Arrays.stream(own), IntStream.range(0, count)).toArray();
    table = new float[count <= MOST_PROCESSORS_TABULATED ? count * count : 0];
  }

  private int numberOf(int processor) {
    Integer known = numberOfProcessor.putIfAbsent(processor, processors.size());
    if (known == null) {
      processors.add(processor);
    }
    return known == null ? processors.size() - 1 : known;
  }

  /** Anneals, and returns each vertex's processor for the JVM that sent it. */
  Outgoing anneal(Round round, SplittableRandom random, int jvms) {
    double[] crowding = new double[processors.size()];
    double[] over = new double[processors.size()];
    for (int vertex = 0; vertex < loads.length; vertex++) {
      crowding[places[vertex]] += loads[vertex];
    }
    for (int place = 0; place < over.length; place++) {
      int processor = processors.get(place);
      double hosted = crowding[place];
      crowding[place] =
          hosted == 0 ? MOST_CROWDING : Math.min(MOST_CROWDING, round.movable[processor] / hosted);
      over[place] =
          round.loads[processor]
              - round.targets.aims[processor]
              + round.targets.prices[processor] / round.stiffness;
    }
    int cooling = (int) ((1 - QUENCH) * round.sweeps);
    for (int sweep = 0; sweep < round.sweeps; sweep++) {
      double temperature =
          round.firstTemperature
              + (round.lastTemperature - round.firstTemperature) * sweep / cooling;
      sweep(round, sweep < cooling ? temperature : 0, crowding, over, random);
    }
    Outgoing answers = new Outgoing(jvms);
    for (int vertex = 0; vertex < loads.length; vertex++) {
      answers.to(senders[vertex]).add(processors.get(places[vertex]));
    }
    return answers;
  }

  private void sweep(
      Round round, double temperature, double[] crowding, double[] over, SplittableRandom random) {
    for (int vertex = 0; vertex < loads.length; vertex++) {
      int degree = starts[vertex + 1] - starts[vertex];
      int drawn = (int) ((Integer.toUnsignedLong(random.nextInt()) * degree) >>> Integer.SIZE);
      int from = places[vertex];
      int to = places[neighbours[starts[vertex] + drawn]];
      if (to == from) {
        continue;
      }
      double relieved = over[from] - crowding[from] * loads[vertex];
      double burdened = over[to] + crowding[to] * loads[vertex];
      double penalty =
          (squared(relieved) - squared(over[from])) / crowding[from]
              + (squared(burdened) - squared(over[to])) / crowding[to];
      double rise = trafficRise(vertex, from, to) + round.stiffness / 2 * penalty;
      rise +=
          (from == homes[vertex] ? round.homePenalty : 0)
              - (to == homes[vertex] ? round.homePenalty : 0);
      if (rise <= 0 || rise < temperature * random.nextExponential()) {
        places[vertex] = to;
        over[from] = relieved;
        over[to] = burdened;
      }
    }
  }

  private static double squared(double overload) {
    return overload > 0 ? overload * overload : 0;
  }

  private double trafficRise(int vertex, int from, int to) {
    double rise = 0;
    for (int arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      int there = places[neighbours[arc]];
      rise += weights[arc] * (between(to, there) - between(from, there));
    }
    return rise;
  }

  private float between(int first, int second) {
    if (table.length == 0) {
      return distance.between(processors.get(first), processors.get(second));
    }
    int entry = first * processors.size() + second;
    if (table[entry] == 0 && first != second) {
      table[entry] = distance.between(processors.get(first), processors.get(second));
    }
    return table[entry];
  }
}
