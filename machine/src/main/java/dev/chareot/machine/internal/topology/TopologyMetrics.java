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
}
