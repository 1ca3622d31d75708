package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.machine.Machine;
import java.util.Arrays;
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

  /** For each processor, its JVM's rank. */
  private final int[] rankOf;

  private final float[][] costs;

  /** For each rank, how far its JVM is from the nearest one before it. */
  private final double[] gaps;

  private final float innerDistance;

  private JvmCrossings(Problem problem, int[] firstOf, int[] firsts) {
    innerDistance = innerDistance(problem.machine(), firstOf);
    gaps = new double[firsts.length];
    int[] ranked = nearestFirst(problem, firsts);
    rankOf = new int[firstOf.length];
    costs = new float[ranked.length][ranked.length];
    for (int a = 0; a < ranked.length; a++) {
      rankOf[ranked[a]] = a;
      for (int b = 0; b < ranked.length; b++) {
        costs[a][b] = (float) meanCost(problem, ranked[a], ranked[b]);
      }
    }
    for (int processor = 0; processor < rankOf.length; processor++) {
      rankOf[processor] = rankOf[firstOf[processor]];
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
        for (int jvm = 0; jvm < count; jvm++) {
          counts |= meanCost(problem, firsts[jvm], processor) > 0;
        }
        firsts[count++] = processor;
      }
    }
    return counts ? new JvmCrossings(problem, firstOf, Arrays.copyOf(firsts, count)) : null;
  }

  /** What a byte between two processors costs for crossing. */
  public float cost(int processorA, int processorB) {
    return costs[rankOf[processorA]][rankOf[processorB]];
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
    float[] before = costs[rankOf[from]];
    float[] after = costs[rankOf[to]];
    float rise = 0;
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
