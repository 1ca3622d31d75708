package dev.chareot.machine.internal.topology;

/**
 * The diameter, mean distance and bisection width of a network.
 *
 * @param meanHops over all ordered pairs of different nodes
 * @param bisectionLinks the links that lead one way across a cut through the middle
 */
public record TopologyMetrics(int diameter, double meanHops, long bisectionLinks) {
  static TopologyMetrics of(int nodes, int diameter, double hopsOfAllPairs, long bisectionLinks) {
    return nodes == 1
        ? new TopologyMetrics(0, 0, 0)
        : new TopologyMetrics(diameter, hopsOfAllPairs / nodes / (nodes - 1), bisectionLinks);
  }

  /** Visits every pair of nodes. */
  static TopologyMetrics ofAllPairs(NodeRoutes routes, long bisectionLinks) {
    int diameter = 0;
    double sum = 0;
    for (int from = 0; from < routes.nodes(); from++) {
      for (int to = 0; to < routes.nodes(); to++) {
        int hops = routes.hops(from, to);
        diameter = Math.max(diameter, hops);
        sum += hops;
      }
    }
    return of(routes.nodes(), diameter, sum, bisectionLinks);
  }
}
