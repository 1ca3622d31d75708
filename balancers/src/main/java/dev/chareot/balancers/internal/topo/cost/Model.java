package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import java.util.Arrays;

/**
 * A problem in the terms that the search uses. Loads are scaled so that the mean processor has 1.
 *
 * @param loads each chare's load; one heavier than the ceiling counts as filling its processor
 * @param level the load that the heaviest processors are brought down to, where that is cheap
 * @param ceiling the load that no processor may pass, at any price
 */
public record Model(
    Problem problem,
    Traffic traffic,
    Shape shape,
    Distances distances,
    double[] loads,
    double level,
    double ceiling) {
  /** Loads that differ by less than this are equal but for rounding. */
  public static final double ROUNDING = 1e-11;

  /** The part of the allowed imbalance that is spent; the rest absorbs the next phase's noise. */
  private static final double SPENT_ON_LINKS = 0.2;

  /** Where cores share a node, load can be evened out without adding hops. */
  private static final double SPENT_ON_CORES = 0.1;

  /** Prepares a problem that has at least one chare. */
  public static Model of(Problem problem) {
    Shape shape = Shape.of(problem.machine());
    double spent = problem.machine().coresPerNode() > 1 ? SPENT_ON_CORES : SPENT_ON_LINKS;
    double limit = problem.imbalanceLimit();
    return new Model(
        problem,
        Traffic.of(problem.graph()),
        shape,
        new Distances(problem.machine(), shape),
        scaledLoads(problem),
        1 + spent * (limit - 1),
        limit);
  }

  /** The number of chares. */
  public int chares() {
    return loads.length;
  }

  /** The number of processors. */
  public int processors() {
    return problem.machine().processors();
  }

  /** Whether a chare must stay where it is. */
  public boolean isPinned(int chare) {
    return problem.graph().isPinned(chare);
  }

  /** With no load at all, chares count as equal, or they would all gather on one processor. */
  private static double[] scaledLoads(Problem problem) {
    LoadGraph graph = problem.graph();
    double total = graph.totalLoad();
    int processors = problem.machine().processors();
    double[] loads = new double[graph.chares()];
    Arrays.setAll(loads, chare -> total > 0 ? graph.load(chare) / total : 1.0 / loads.length);
    Arrays.setAll(loads, chare -> Math.min(loads[chare] * processors, problem.imbalanceLimit()));
    return loads;
  }
}
