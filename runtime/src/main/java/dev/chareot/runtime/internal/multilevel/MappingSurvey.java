package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Tally;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A mapping, and its sums over all JVMs.
 *
 * @param mapping of own vertices and ghosts
 * @param movable the part of each processor's load that has a host
 * @param hosted the number of vertices that would go to each host
 * @param cutBytes those of the bytes that leave their processors
 * @param unit the cost of a typical vertex's traffic over the shortest way
 * @param meanLoad that of a vertex
 */
record MappingSurvey(
    int[] mapping,
    double[] loads,
    double[] movable,
    double[] hosted,
    double cost,
    double bytes,
    double cutBytes,
    double unit,
    double meanLoad) {

  // The places of the sums that are single numbers.
  private static final int COST = 0;
  private static final int BYTES = 1;
  private static final int CUT_BYTES = 2;
  private static final int LOG_TRAFFIC = 3;
  private static final int TALKERS = 4;
  private static final int VERTICES = 5;

  /** Surveys a mapping, and each own vertex's {@linkplain FaceHosts host} if there are hosts. */
  static CompletableFuture<MappingSurvey> of(
      Supersteps steps,
      GraphShare graph,
      int[] mapping,
      int @Nullable [] hosts,
      RefinementRules rules) {
    double[] loads = new double[rules.processors()];
    double[] movable = new double[hosts == null ? 0 : rules.processors()];
    double[] hosted = new double[hosts == null ? 0 : steps.jvms()];
    double[] sums = new double[VERTICES + 1];
    double shortest = Double.POSITIVE_INFINITY;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      loads[mapping[vertex]] += graph.vertex(vertex).load();
      if (hosts != null && hosts[vertex] != FaceHosts.NONE) {
        movable[mapping[vertex]] += graph.vertex(vertex).load();
        hosted[hosts[vertex]]++;
      }
      shortest = Math.min(shortest, addTraffic(graph, vertex, mapping, rules, sums));
    }
    return steps
        .combine(new Tally(new double[][] {loads, movable, hosted, sums}, -shortest))
        .thenApply(all -> of(mapping, all));
  }

  ShareScore score(RefinementRules rules) {
    double all = Math.max(Double.MIN_NORMAL, bytes);
    return new ShareScore(
        loads, ShareScore.imbalanceOf(loads, rules.speeds()), cost / all, cutBytes / all);
  }

  /** Adds a vertex to the sums, and returns the shortest way of a hop or more that its bytes go. */
  private static double addTraffic(
      GraphShare graph, int vertex, int[] mapping, RefinementRules rules, double[] sums) {
    double shortest = Double.POSITIVE_INFINITY;
    double traffic = 0;
    for (int arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++) {
      int there = mapping[graph.neighbours[arc]];
      traffic += graph.bytes[arc];
      if (there != mapping[vertex]) {
        float distance = rules.distance().between(mapping[vertex], there);
        sums[COST] += graph.bytes[arc] * distance;
        sums[CUT_BYTES] += graph.bytes[arc];
        shortest = distance >= 1 ? Math.min(shortest, distance) : shortest;
      }
    }
    sums[BYTES] += traffic;
    sums[LOG_TRAFFIC] += traffic > 0 ? StrictMath.log(traffic) : 0;
    sums[TALKERS] += traffic > 0 ? 1 : 0;
    sums[VERTICES]++;
    return shortest;
  }

  private static MappingSurvey of(int[] mapping, Tally all) {
    double[] loads = all.sums()[0];
    double[] sums = all.sums()[3];
    double shortest = Double.isFinite(all.maxima()[0]) ? -all.maxima()[0] : 1;
    return new MappingSurvey(
        mapping,
        loads,
        all.sums()[1],
        all.sums()[2],
        sums[COST],
        sums[BYTES],
        sums[CUT_BYTES],
        shortest * StrictMath.exp(sums[LOG_TRAFFIC] / sums[TALKERS]),
        Arrays.stream(loads).sum() / sums[VERTICES]);
  }
}
