package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The coarsest graph, on the leader.
 *
 * @param current where most of each vertex's load is now
 */
public record CoarseGraph(LoadGraph graph, Mapping current) {
  /**
   * A vertex brings only its heaviest edges. Where chares talk at random, nearly every edge would
   * otherwise survive the coarsening.
   */
  static final int MOST_EDGES_PER_VERTEX = 32;

  /**
   * Has the leader map a graph.
   *
   * @param strategy is called on the leader alone
   * @return the processor of each own vertex; empty if the strategy gave no mapping
   */
  public static CompletableFuture<Optional<int[]>> map(
      Supersteps steps, GraphShare share, Function<CoarseGraph, Optional<Mapping>> strategy) {
    return steps
        .exchange(toLeader(share, steps.jvms()))
        .thenCompose(
            parcels ->
                steps.exchange(
                    steps.self() == Supersteps.LEADER
                        ? decide(parcels, strategy, steps.jvms())
                        : new Outgoing(steps.jvms())))
        .thenApply(answers -> answers.stream().findAny().map(CoarseGraph::processorsIn));
  }

  private static Outgoing toLeader(GraphShare share, int jvms) {
    Outgoing outgoing = new Outgoing(jvms);
    Words words = outgoing.to(Supersteps.LEADER);
    for (int vertex = 0; vertex < share.size(); vertex++) {
      int[] arcs =
          IntStream.range(share.starts[vertex], share.starts[vertex + 1])
              .boxed()
              .sorted(Comparator.comparingDouble(arc -> -share.bytes[arc]))
              .limit(MOST_EDGES_PER_VERTEX)
              .mapToInt(arc -> arc)
              .toArray();
      share.vertex(vertex).write(words.add(share.ids[vertex]));
      words.add(arcs.length);
      for (int arc : arcs) {
        words
            .add(share.ids[share.neighbours[arc]])
            .add(Words.pair(share.bytes[arc], share.messages[arc]));
      }
    }
    return outgoing;
  }

  private static Outgoing decide(
      List<Parcel> parcels, Function<CoarseGraph, Optional<Mapping>> strategy, int jvms) {
    Words ids = new Words();
    Optional<Mapping> mapping = strategy.apply(read(parcels, ids));
    Outgoing answers = new Outgoing(jvms);
    if (mapping.isPresent()) {
      int vertex = 0;
      for (int jvm = 0; jvm < jvms; jvm++) {
        int first = vertex;
        while (vertex < ids.size() && VertexIds.holderOf(ids.get(vertex)) == jvm) {
          vertex++;
        }
        Words words = answers.to(jvm).add(vertex - first);
        IntStream.range(first, vertex).map(mapping.get()::processorOf).forEach(words::add);
      }
    }
    return answers;
  }

  private static int[] processorsIn(Parcel answer) {
    int[] processors = new int[answer.nextInt()];
    Arrays.setAll(processors, vertex -> answer.nextInt());
    return processors;
  }

  private static CoarseGraph read(List<Parcel> parcels, Words ids) {
    LoadGraph.Builder graph = LoadGraph.builder(0);
    Words processors = new Words();
    Words arcs = new Words();
    for (Parcel parcel : parcels) {
      while (parcel.hasNext()) {
        ids.add(parcel.next());
        Vertex vertex = Vertex.read(parcel);
        int number = add(vertex, graph);
        processors.add(vertex.processor());
        for (int left = parcel.nextInt(); left > 0; left--) {
          arcs.add(number).add(parcel.next()).add(parcel.next());
        }
      }
    }
    long[] sorted = ids.toArray();
    for (int at = 0; at < arcs.size(); ) {
      int from = (int) arcs.get(at++);
      int to = Arrays.binarySearch(sorted, arcs.get(at++));
      long traffic = arcs.get(at++);
      graph.edge(from, to, Words.highFloat(traffic) / 2, Words.lowFloat(traffic) / 2);
    }
    return new CoarseGraph(graph.build(), Mapping.of(Contraction.ints(processors.toArray())));
  }

  private static int add(Vertex vertex, LoadGraph.Builder graph) {
    int number = graph.addChare();
    graph.load(number, vertex.load()).sizeBytes(number, vertex.sizeBytes());
    if (vertex.pinned()) {
      graph.identity(number, "background", vertex.processor()).pin(number);
    } else {
      graph.identity(number, "cluster", number);
    }
    if (vertex.position().length > 0) {
      graph.coordinates(number, vertex.position());
    }
    return number;
  }
}
