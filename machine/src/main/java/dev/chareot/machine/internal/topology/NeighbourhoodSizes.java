package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.stream.IntStream;

/** For each number of hops, the most nodes that lie within it of any one centre. */
final class NeighbourhoodSizes {
  private int[] most = {0};
  private int[] atDistance = {0};

  /** Visits every node from each of the centres. */
  static int[] around(IntStream centres, NodeRoutes routes) {
    NeighbourhoodSizes sizes = new NeighbourhoodSizes();
    centres.forEachOrdered(
        centre -> {
          for (int node = 0; node < routes.nodes(); node++) {
            sizes.add(routes.hops(centre, node), 1);
          }
          sizes.endCentre();
        });
    return sizes.toArray();
  }

  /** Counts nodes at a distance from the present centre. */
  void add(int hops, int nodes) {
    if (nodes == 0) {
      return;
    }
    if (hops >= most.length) {
      int known = most.length;
      most = Arrays.copyOf(most, hops + 1);
      Arrays.fill(most, known, most.length, most[known - 1]);
      atDistance = Arrays.copyOf(atDistance, hops + 1);
    }
    atDistance[hops] += nodes;
  }

  void endCentre() {
    int within = 0;
    for (int hops = 0; hops < most.length; hops++) {
      within += atDistance[hops];
      atDistance[hops] = 0;
      most[hops] = Math.max(most[hops], within);
    }
  }

  int[] toArray() {
    return most.clone();
  }
}
