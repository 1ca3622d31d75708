package dev.chareot.balancers.internal.bound;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;

/** The lower bound on hop-bytes: the larger of {@link StarBound} and {@link TreePackingBound}. */
public final class HopBytesBound {
  /** A relative margin that keeps rounding errors from raising a bound above the true optimum. */
  static final double SLACK = 1e-9;

  /** The edges to look at with normal effort, which takes a few seconds. */
  private static final long WORK = 30_000_000;

  private static final int EFFORT_FACTOR = 10;

  private HopBytesBound() {}

  /** Bounds the hop-bytes of every mapping whose imbalance is at most {@code imbalance}. */
  public static double of(Problem problem, double imbalance) {
    LoadGraph graph = problem.graph();
    if (graph.totalLoad() == 0) {
      return 0;
    }
    Machine machine = problem.machine();
    LoadPacking packing = new LoadPacking(graph);
    double mean = graph.totalLoad() / machine.processors();
    double capacity = packing.usable(imbalance * mean * (1 + SLACK));
    int perProcessor = packing.mostThatFit(capacity);
    UndirectedEdges edges = UndirectedEdges.of(graph, perProcessor);
    DistanceHistogram histogram = DistanceHistogram.of(machine);
    double cores = machine.coresPerNode();
    double stars = StarBound.of(edges, histogram, cores * perProcessor);
    double trees =
        new TreePackingBound(graph, edges, histogram, cores * capacity)
            .pack(work(problem.effort()));
    return Math.max(stars, trees);
  }

  private static long work(Effort effort) {
    return switch (effort) {
      case FAST -> WORK / EFFORT_FACTOR;
      case NORMAL -> WORK;
      case BEST -> WORK * EFFORT_FACTOR;
    };
  }
}
