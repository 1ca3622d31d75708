package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.machine.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The problem's costs of crossing between JVMs, as the mean of both directions. JVMs without
 * processors are left out, and the rest are ranked so that those of one host lie together.
 *
 * <p>A {@linkplain Machine#cluster cluster} has crossings even if they cost nothing beyond its
 * hops, since its hosts must be found all the same.
 */
public final class JvmCrossings {
  /** Measured costs are noisy, so those within this ratio of each other count as one tier. */
  private static final double TIER_RATIO = 1.5;

  /** More JVMs than these get no table of their pairs, and are ranked by their hosts alone. */
  private static final int FEW_JVMS = 256;

  /** For each processor, its JVM's rank. */
  private final int[] rankOf;

  private final Problem problem;

  /** By ranks; empty if the JVMs are many. */
  private final float[][] costs;

  /** For each rank, how far its JVM is from the nearest one before it. */
  private final double[] gaps;

  private final float innerDistance;

  private JvmCrossings(Problem problem, int[] firstOf, int[] firsts) {
    this.problem = problem;
    innerDistance = innerDistance(problem.machine(), firstOf);
    gaps = new double[firsts.length];
    boolean few = firsts.length <= FEW_JVMS;
    int[] ranked = few || hostOf(0).isEmpty() ? nearestFirst(problem, firsts) : hostByHost(firsts);
    rankOf = new int[firstOf.length];
    for (int rank = 0; rank < ranked.length; rank++) {
      rankOf[ranked[rank]] = rank;
    }
    for (int processor = 0; processor < rankOf.length; processor++) {
      rankOf[processor] = rankOf[firstOf[processor]];
    }
    costs = few ? new float[ranked.length][ranked.length] : new float[0][];
    for (int a = 0; a < costs.length; a++) {
      for (int b = 0; b < costs.length; b++) {
        costs[a][b] = (float) meanCost(problem, ranked[a], ranked[b]);
      }
    }
  }

  /**
   * A problem's crossings, or null if they do not count.
   *
   * @param machine whose distances count
   */
  static @Nullable JvmCrossings of(Problem problem, Machine machine) {
    boolean cluster = machine.isReal() && machine.nodes() > 1;
    if (problem.jvms() == 1 && !cluster) {
      return null;
    }
    int[] firstOf = problem.jvms() == 1 ? firstsOfCluster(machine) : firstsOfJvms(problem);
    int[] firsts = new int[firstOf.length];
    int count = 0;
    boolean counts = cluster;
    for (int processor = 0; processor < firstOf.length; processor++) {
      if (firstOf[processor] == processor) {
        for (int jvm = 0; jvm < count && !counts; jvm++) {
          counts |= meanCost(problem, firsts[jvm], processor) > 0;
        }
        firsts[count++] = processor;
      }
    }
    return counts ? new JvmCrossings(problem, firstOf, Arrays.copyOf(firsts, count)) : null;
  }

  /** What a byte between two processors costs for crossing. */
  public float cost(int processorA, int processorB) {
    return costs.length == 0
        ? (float) meanCost(problem, processorA, processorB)
        : costs[rankOf[processorA]][rankOf[processorB]];
  }

  /** The rank of a processor's JVM. */
  public int rankOf(int processor) {
    return rankOf[processor];
  }

  /** The cost of a byte between neighbours within a JVM. */
  float innerDistance() {
    return innerDistance;
  }

  /**
   * Where to cut a range of ranks, given by its ends: at the gap of the dearest tier that is
   * nearest the middle.
   *
   * @return the first rank after the cut, or {@code first} if nothing parts these JVMs
   */
  public int cutBetween(int first, int last) {
    double widest = 0;
    for (int rank = first + 1; rank <= last; rank++) {
      widest = Math.max(widest, gaps[rank]);
    }
    double middle = (first + last + 1) / 2.0;
    int cut = first;
    for (int rank = first + 1; rank <= last; rank++) {
      if (TIER_RATIO * gaps[rank] > widest && Math.abs(rank - middle) < Math.abs(cut - middle)) {
        cut = rank;
      }
    }
    return cut;
  }

  /** How much a vertex's edges would cost more for crossing on one processor than on another. */
  float rise(CsrGraph graph, int vertex, int[] processorOf, int from, int to) {
    if (rankOf[from] == rankOf[to]) {
      return 0;
    }
    float rise = 0;
    if (costs.length == 0) {
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        int there = processorOf[graph.neighbours()[arc]];
        rise += graph.weights()[arc] * (cost(to, there) - cost(from, there));
      }
      return rise;
    }
    float[] before = costs[rankOf[from]];
    float[] after = costs[rankOf[to]];
    for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
      int there = rankOf[processorOf[graph.neighbours()[arc]]];
      rise += graph.weights()[arc] * (after[there] - before[there]);
    }
    return rise;
  }

  /** For each processor, the first one of its JVM. */
  private static int[] firstsOfJvms(Problem problem) {
    int[] firstOf = new int[problem.machine().processors()];
    int[] firstOfJvm = new int[problem.jvms()];
    for (int processor = firstOf.length - 1; processor >= 0; processor--) {
      firstOfJvm[problem.jvmOf(processor)] = processor;
    }
    for (int processor = 0; processor < firstOf.length; processor++) {
      firstOf[processor] = firstOfJvm[problem.jvmOf(processor)];
    }
    return firstOf;
  }

  /** The same for a cluster, in which a JVM's workers are adjacent and no hop apart. */
  private static int[] firstsOfCluster(Machine machine) {
    int[] firstOf = new int[machine.processors()];
    for (int worker = 1; worker < firstOf.length; worker++) {
      firstOf[worker] = machine.hops(worker - 1, worker) == 0 ? firstOf[worker - 1] : worker;
    }
    return firstOf;
  }

  /** The fewest hops from a JVM's first processor to another of its nodes, if any has two. */
  private static float innerDistance(Machine machine, int[] firstOf) {
    int fewest = Integer.MAX_VALUE;
    for (int processor = 0; processor < firstOf.length; processor++) {
      int hops = machine.hops(firstOf[processor], processor);
      fewest = hops > 0 ? Math.min(fewest, hops) : fewest;
    }
    return fewest == Integer.MAX_VALUE ? DistanceTable.BETWEEN_CORES : fewest;
  }

  /**
   * Orders the JVMs as Prim's algorithm visits them, which keeps every cluster together, and notes
   * the gaps. Within a tier they keep the machine's order.
   */
  private int[] nearestFirst(Problem problem, int[] firsts) {
    int[] ranked = new int[firsts.length];
    boolean[] taken = new boolean[firsts.length];
    double[] reach = new double[firsts.length];
    Arrays.fill(reach, Double.POSITIVE_INFINITY);
    reach[0] = 0;
    double nearest = 0;
    for (int rank = 0; rank < ranked.length; rank++) {
      int next = 0;
      while (taken[next] || reach[next] > TIER_RATIO * nearest) {
        next++;
      }
      taken[next] = true;
      ranked[rank] = firsts[next];
      gaps[rank] = reach[next];
      nearest = Double.POSITIVE_INFINITY;
      for (int jvm = 0; jvm < firsts.length; jvm++) {
        reach[jvm] = Math.min(reach[jvm], separation(problem, firsts[next], firsts[jvm]));
        nearest = taken[jvm] ? nearest : Math.min(nearest, reach[jvm]);
      }
    }
    return ranked;
  }

  /** Orders the JVMs by their hosts' first processors, and notes the gaps. */
  private int[] hostByHost(int[] firsts) {
    Map<Optional<?>, List<Integer>> byHost = new LinkedHashMap<>();
    for (int first : firsts) {
      byHost.computeIfAbsent(hostOf(first), host -> new ArrayList<>()).add(first);
    }
    int[] ranked =
        byHost.values().stream().flatMap(List::stream).mapToInt(first -> first).toArray();
    for (int rank = 1; rank < ranked.length; rank++) {
      gaps[rank] = separation(problem, ranked[rank - 1], ranked[rank]);
    }
    return ranked;
  }

  /** What a processor's host is known by, if anything. */
  private Optional<?> hostOf(int processor) {
    Machine machine = problem.machine();
    return problem.jvms() == 1
        ? machine.host(machine.nodeOf(processor))
        : problem.hostOf(processor).stream().boxed().findAny();
  }

  /** What a border between two JVMs costs more than one within. Hops count if none is within. */
  private double separation(Problem problem, int firstA, int firstB) {
    double cost = meanCost(problem, firstA, firstB);
    return innerDistance < 1
        ? cost + HopDistanceCache.meanHops(problem.machine(), firstA, firstB)
        : cost;
  }

  private static double meanCost(Problem problem, int processorA, int processorB) {
    double there = problem.crossingCost(processorA, processorB);
    return (there + problem.crossingCost(processorB, processorA)) / 2;
  }
}
