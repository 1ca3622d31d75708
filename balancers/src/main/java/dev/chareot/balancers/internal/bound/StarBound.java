package dev.chareot.balancers.internal.bound;

import java.util.Arrays;

/**
 * Bounds hop-bytes by giving every chare the best seats for its own partners: the heaviest on its
 * node, the next one hop away, and so on. It is close when a node holds very few chares.
 */
final class StarBound {
  private StarBound() {}

  static double of(UndirectedEdges pairs, DistanceHistogram shells, double charesPerNode) {
    double total = 0;
    for (int chare = 0; chare < pairs.chares(); chare++) {
      double[] bytes = new double[pairs.degree(chare)];
      for (int rank = 0; rank < bytes.length; rank++) {
        bytes[rank] = pairs.bytes()[pairs.edge(chare, rank)];
      }
      Arrays.sort(bytes);
      DistanceHistogram.Filling seats = shells.fill(charesPerNode);
      seats.add(1);
      for (int partner = bytes.length - 1; partner >= 0; partner--) {
        total += bytes[partner] * seats.add(1);
      }
    }
    // Each pair was counted from both ends.
    return total / 2;
  }
}
