package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Words;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * The coarsest graph's vertices as they have reached the leader, which numbers them in the order of
 * their names.
 */
final class CoarseVertices {
  private static final int WORDS_PER_ARC = 3;

  private final List<Vertex> vertices = new ArrayList<>();
  private final Words arcs = new Words();

  /** In the order of arrival, which is also their own. */
  private final long[] ids;

  private final int[] numbers;

  CoarseVertices(List<Parcel> parcels) {
    Words arrived = new Words();
    for (Parcel parcel : parcels) {
      while (parcel.hasNext()) {
        arrived.add(parcel.next());
        vertices.add(Vertex.read(parcel));
        for (int left = parcel.nextInt(); left > 0; left--) {
          arcs.add(vertices.size() - 1).add(parcel.next()).add(parcel.next());
        }
      }
    }
    ids = arrived.toArray();
    List<Integer> byName =
        IntStream.range(0, ids.length)
            .boxed()
            .sorted(Comparator.comparingLong(arrival -> vertices.get(arrival).name()))
            .toList();
    numbers = new int[ids.length];
    for (int number = 0; number < numbers.length; number++) {
      numbers[byName.get(number)] = number;
    }
  }

  CoarseGraph graph(LongFunction<Optional<ChareAddress>> chareOf) {
    LoadGraph.Builder graph = LoadGraph.builder(ids.length);
    int[] processors = new int[ids.length];
    for (int arrival = 0; arrival < ids.length; arrival++) {
      processors[numbers[arrival]] = vertices.get(arrival).processor();
      describe(vertices.get(arrival), numbers[arrival], chareOf, graph);
    }
    addEdges(graph);
    return new CoarseGraph(graph.build(), Mapping.of(processors));
  }

  /** The ends of an edge share its traffic, unless only one of them has brought it. */
  private void addEdges(LoadGraph.Builder graph) {
    long[] ends = new long[arcs.size() / WORDS_PER_ARC];
    Arrays.setAll(
        ends,
        arc ->
            Words.pair(
                numbers[(int) arcs.get(WORDS_PER_ARC * arc)],
                numbers[Arrays.binarySearch(ids, arcs.get(WORDS_PER_ARC * arc + 1))]));
    long[] sorted = Arrays.stream(ends).sorted().toArray();
    for (int arc = 0; arc < ends.length; arc++) {
      int from = Words.high(ends[arc]);
      int to = (int) ends[arc];
      long traffic = arcs.get(WORDS_PER_ARC * arc + 2);
      int sharers = Arrays.binarySearch(sorted, Words.pair(to, from)) >= 0 ? 2 : 1;
      graph.edge(from, to, Words.highFloat(traffic) / sharers, Words.lowFloat(traffic) / sharers);
    }
  }

  private static void describe(
      Vertex vertex,
      int number,
      LongFunction<Optional<ChareAddress>> chareOf,
      LoadGraph.Builder graph) {
    graph.load(number, vertex.load()).sizeBytes(number, vertex.sizeBytes());
    if (vertex.pinned()) {
      graph.identity(number, "background", vertex.processor()).pin(number);
    } else {
      chareOf
          .apply(vertex.name())
          .ifPresentOrElse(
              first -> graph.identity(number, first.collection().toString(), first.index()),
              () -> graph.identity(number, "cluster", number).id(number, vertex.name()));
    }
    if (vertex.position().length > 0) {
      graph.coordinates(number, vertex.position());
    }
  }

  /** Gives each JVM the count of its vertices, their processors, and the loads that were shown. */
  void answer(Mapping mapping, ShownLoads shown, Outgoing answers, int jvms) {
    int arrival = 0;
    for (int jvm = 0; jvm < jvms; jvm++) {
      int first = arrival;
      while (arrival < ids.length && VertexIds.holderOf(ids[arrival]) == jvm) {
        arrival++;
      }
      Words words = answers.to(jvm).add(arrival - first);
      Arrays.stream(numbers, first, arrival).map(mapping::processorOf).forEach(words::add);
      shown.write(words);
    }
  }
}
