package dev.chareot.runtime.internal.levels;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.measurement.JvmFigures;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongToIntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Leaves the light edges of a hub out of a plan, such as those to a chare that all others report
 * to. Its JVM would otherwise hold an arc and a ghost for every chare of the run. They say little
 * about where a chare belongs, since a balanced mapping has as many chares far from the hub as any
 * other.
 *
 * <p>A sample would be drawn towards the hub, and the next plan's sample would then seem to need
 * the same. So an edge is kept or not by its bytes alone.
 */
final class HubFilter {
  /** A vertex may have this many edges to other JVMs for each chare of a JVM, each way. */
  private static final int EDGES_PER_CHARE = 4;

  private static final int LEAST_EDGES = 4096;

  private HubFilter() {}

  /**
   * Those of one JVM's flows that a plan is made on, in their order.
   *
   * @param leaves whether a flow leaves the JVM. Any other is kept
   * @param sendersTo gives the number of JVMs that share a target's allowance of edges
   * @param chares those of this JVM
   */
  static List<JvmFigures.Flow> keep(
      List<JvmFigures.Flow> flows,
      Predicate<JvmFigures.Flow> leaves,
      LongToIntFunction sendersTo,
      int chares) {
    double allowance = Math.max(LEAST_EDGES, (double) EDGES_PER_CHARE * chares);
    List<JvmFigures.Flow> leaving = flows.stream().filter(leaves).toList();
    Map<Integer, DoubleSummaryStatistics> bySource = bytesBy(JvmFigures.Flow::source, leaving);
    Map<Long, DoubleSummaryStatistics> byTarget = bytesBy(JvmFigures.Flow::target, leaving);
    Predicate<JvmFigures.Flow> fitsSource =
        flow -> fits(flow, requireNonNull(bySource.get(flow.source())), allowance);
    Predicate<JvmFigures.Flow> fitsTarget =
        flow ->
            fits(
                flow,
                requireNonNull(byTarget.get(flow.target())),
                allowance / sendersTo.applyAsInt(flow.target()));
    return flows.stream().filter(leaves.negate().or(fitsSource.and(fitsTarget))).toList();
  }

  private static <K> Map<K, DoubleSummaryStatistics> bytesBy(
      Function<JvmFigures.Flow, K> end, List<JvmFigures.Flow> flows) {
    return flows.stream()
        .collect(Collectors.groupingBy(end, Collectors.summarizingDouble(JvmFigures.Flow::bytes)));
  }

  /** No more flows than are allowed can each have over one part in so many of the bytes. */
  private static boolean fits(JvmFigures.Flow flow, DoubleSummaryStatistics all, double allowed) {
    return (double) all.getCount() <= allowed || flow.bytes() * allowed > all.getSum();
  }
}
