package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Supersteps;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * How good a mapping of the whole graph is.
 *
 * @param loads of each processor
 * @param costPerByte the mean distance that a byte between two vertices goes
 * @param cutShare the part of those bytes that leaves its processor
 */
public record ShareScore(double[] loads, double imbalance, double costPerByte, double cutShare) {
  private static final double SCATTERED = 0.5;

  /** Scores a mapping, of which each JVM gives the part for its own vertices. */
  public static CompletableFuture<ShareScore> of(
      Supersteps steps, GraphShare graph, int[] mapping, RefinementRules rules) {
    return graph
        .withGhosts(steps, vertex -> mapping[vertex])
        .thenCompose(all -> MappingSurvey.of(steps, graph, Contraction.ints(all), null, rules))
        .thenApply(survey -> survey.score(rules));
  }

  /** Whether most of the bytes leave their processors. */
  public boolean isScattered() {
    return cutShare > SCATTERED;
  }

  static double imbalanceOf(double[] loads, double[] speeds) {
    double longest =
        IntStream.range(0, loads.length).mapToDouble(p -> loads[p] / speeds[p]).max().orElseThrow();
    double even = Arrays.stream(loads).sum() / Arrays.stream(speeds).sum();
    return even == 0 ? 1 : longest / even;
  }
}
