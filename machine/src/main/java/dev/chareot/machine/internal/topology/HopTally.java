package dev.chareot.machine.internal.topology;

/** Adds up the hops between pairs of different nodes, for {@link TopologyMetrics}. */
final class HopTally {
  private int diameter;
  private double sum;

  void add(int hops, double pairs) {
    if (pairs > 0) {
      diameter = Math.max(diameter, hops);
      sum += hops * pairs;
    }
  }

  TopologyMetrics metrics(int nodes, long bisectionLinks) {
    return TopologyMetrics.of(nodes, diameter, sum, bisectionLinks);
  }
}
