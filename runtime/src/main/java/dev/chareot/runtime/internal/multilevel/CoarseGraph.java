package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongFunction;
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
   * @param speeds of each processor
   * @param chareOf finds a chare of an array by its name; a cluster is called after its first chare
   * @param strategy is called on the leader alone
   * @return empty if the strategy gave no mapping
   */
  public static CompletableFuture<Optional<CoarseMapping>> map(
      Supersteps steps,
      GraphShare share,
      double[] speeds,
      LongFunction<Optional<ChareAddress>> chareOf,
      Function<CoarseGraph, Optional<Mapping>> strategy) {
    return steps
        .exchange(toLeader(share, steps.jvms()))
        .thenCompose(
            parcels -> {
              Outgoing answers = new Outgoing(steps.jvms());
              if (steps.self() == Supersteps.LEADER) {
                CoarseVertices vertices = new CoarseVertices(parcels);
                CoarseGraph coarse = vertices.graph(chareOf);
                strategy
                    .apply(coarse)
                    .ifPresent(
                        mapping ->
                            vertices.answer(
                                mapping, ShownLoads.of(coarse, speeds), answers, steps.jvms()));
              }
              return steps.exchange(answers);
            })
        .thenApply(answers -> answers.stream().findAny().map(CoarseGraph::mappingIn));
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

  private static CoarseMapping mappingIn(Parcel answer) {
    int[] processors = new int[answer.nextInt()];
    Arrays.setAll(processors, vertex -> answer.nextInt());
    return new CoarseMapping(processors, ShownLoads.read(answer));
  }
}
