package dev.chareot.balancers.internal.bound;

import java.util.Arrays;

/**
 * Bounds hop-bytes by assuming that every chare has its own partners in the best places: the
 * heaviest on its node, the next one hop away, and so on. The bound is tight when a node holds very
 * few chares.
 */
final class StarBound {
  private StarBound() {}

  static double of(UndirectedEdges edges, DistanceHistogram histogram, double charesPerNode) {
    double total = 0;
    for (int chare = 0; chare < edges.chares(); chare++) {
      double[] bytes = new double[edges.degree(chare)];
      for (int rank = 0; rank < bytes.length; rank++) {
        bytes[rank] = edges.bytes()[edges.edge(chare, rank)];
      }
      Arrays.sort(bytes);
      DistanceHistogram.NearestFirstFill nodes = histogram.fill(charesPerNode);
      nodes.add(1);
      for (int partner = bytes.length - 1; partner >= 0; partner--) {
        total += bytes[partner] * nodes.add(1);
      }
    }
    // Each edge was counted from both ends.
    return total / 2;
  }
}
