package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.coarsening.HeavyEdgeClustering;
import java.util.SplittableRandom;

/** A smaller {@link BisectionProblem}, whose vertices are clusters of a finer problem's. */
record CoarsenedBisection(BisectionProblem bisection, int[] clusterOf) {
  /** A cluster stays below this part of the load, so that even halves remain possible. */
  private static final double MAX_CLUSTER_SHARE = 1.0 / 12;

  /**
   * Coarsens a problem once. The coarse problem gets more slack, since the finer levels can make up
   * the difference.
   */
  static CoarsenedBisection of(BisectionProblem fine, SplittableRandom random) {
    double maxLoad = MAX_CLUSTER_SHARE * fine.totalLoad();
    HeavyEdgeClustering clusters =
        new HeavyEdgeClustering(fine.graph(), fine.loads(), new int[fine.size()], maxLoad, random);
    int[] clusterOf = clusters.clusterOf();
    double[] loads = new double[clusters.count()];
    double[] externalCosts = new double[clusters.count()];
    double slack = fine.slack();
    for (int vertex = 0; vertex < clusterOf.length; vertex++) {
      loads[clusterOf[vertex]] += fine.loads()[vertex];
      externalCosts[clusterOf[vertex]] += fine.externalCosts()[vertex];
      slack = Math.max(slack, loads[clusterOf[vertex]]);
    }
    CsrGraph graph = fine.graph().contract(clusterOf, clusters.count());
    return new CoarsenedBisection(
        new BisectionProblem(graph, loads, externalCosts, fine.target(), slack), clusterOf);
  }

  /** Gives each vertex of the finer problem the side of its cluster. */
  byte[] project(byte[] coarseSides) {
    byte[] sides = new byte[clusterOf.length];
    for (int vertex = 0; vertex < sides.length; vertex++) {
      sides[vertex] = coarseSides[clusterOf[vertex]];
    }
    return sides;
  }
}
