package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrGraph;

/**
 * A graph to be bisected: each vertex is to be put on side 0 or side 1.
 *
 * @param graph an edge costs its weight if its ends are on different sides
 * @param externalCosts how much more each vertex's edges to the rest of the machine cost on side 1
 *     than on side 0
 * @param target the load that side 0 should get
 * @param slack how far from the target is as good as on it
 */
record BisectionProblem(
    CsrGraph graph, double[] loads, double[] externalCosts, double target, double slack) {
  int size() {
    return loads.length;
  }

  double totalLoad() {
    double total = 0;
    for (double load : loads) {
      total += load;
    }
    return total;
  }

  /** How far a load on side 0 lies outside the slack. */
  double balanceError(double lowerLoad) {
    return Math.max(0, Math.abs(lowerLoad - target) - slack);
  }
}
