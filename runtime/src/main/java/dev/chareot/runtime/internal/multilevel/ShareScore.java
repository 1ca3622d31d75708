package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Tally;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * How good a mapping of the whole graph is.
 *
 * @param costPerByte the mean distance that a byte between two vertices goes
 * @param cutShare the part of those bytes that leaves its processor
 */
public record ShareScore(double imbalance, double costPerByte, double cutShare) {
  /** Scores a mapping, of which each JVM gives the part for its own vertices. */
  public static CompletableFuture<ShareScore> of(
      Supersteps steps, GraphShare graph, int[] mapping, RefinementRules rules) {
    return graph
        .withGhosts(steps, vertex -> mapping[vertex])
        .thenCompose(all -> steps.combine(tally(graph, Contraction.ints(all), rules)))
        .thenApply(all -> of(all.sums()[0], all.sums()[1], rules));
  }

  private static Tally tally(GraphShare graph, int[] mapping, RefinementRules rules) {
    double[] loads = new double[rules.processors()];
    double bytes = 0;
    double cost = 0;
    double cut = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      loads[mapping[vertex]] += graph.vertex(vertex).load();
      for (int arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++) {
        int there = mapping[graph.neighbours[arc]];
        bytes += graph.bytes[arc];
        if (there != mapping[vertex]) {
          cost += graph.bytes[arc] * rules.distance().between(mapping[vertex], there);
          cut += graph.bytes[arc];
        }
      }
    }
    return new Tally(new double[][] {loads, {bytes, cost, cut}});
  }

  private static ShareScore of(double[] loads, double[] traffic, RefinementRules rules) {
    double longest =
        IntStream.range(0, loads.length)
            .mapToDouble(p -> loads[p] / rules.speeds()[p])
            .max()
            .orElseThrow();
    double even = Arrays.stream(loads).sum() / Arrays.stream(rules.speeds()).sum();
    double bytes = Math.max(Double.MIN_NORMAL, traffic[0]);
    return new ShareScore(even == 0 ? 1 : longest / even, traffic[1] / bytes, traffic[2] / bytes);
  }
}
