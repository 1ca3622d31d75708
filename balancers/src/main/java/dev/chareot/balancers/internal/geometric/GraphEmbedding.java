package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.internal.graph.ChareAdjacency;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * Coordinates for a graph that has none. Along each axis, a chare's place is how much nearer it is,
 * in edges, to one of two far-apart chares than to the other. Components lie side by side.
 */
final class GraphEmbedding {
  private static final int AXES = 3;

  private final ChareAdjacency wiring;
  private final double[][] axes;
  private final int[] queue;
  private final int[] depths;
  private final int[] lastSearch;

  /** Each chare's distance from the nearest pivot so far. */
  private final int[] remoteness;

  private int search;
  private int reached;

  private GraphEmbedding(ChareAdjacency wiring) {
    this.wiring = wiring;
    axes = new double[AXES][wiring.chares()];
    queue = new int[wiring.chares()];
    depths = new int[wiring.chares()];
    lastSearch = new int[wiring.chares()];
    remoteness = new int[wiring.chares()];
    Arrays.fill(remoteness, Integer.MAX_VALUE);
  }

  /** Each axis's value for each chare. */
  static double[][] of(ChareAdjacency wiring) {
    GraphEmbedding embedding = new GraphEmbedding(wiring);
    double offset = 0;
    for (int chare = 0; chare < wiring.chares(); chare++) {
      if (embedding.lastSearch[chare] == 0) {
        offset = embedding.layComponent(chare, offset);
      }
    }
    return embedding.axes;
  }

  /** Lays a component out from an offset on the first axis, and returns the next one's offset. */
  private double layComponent(int start, double offset) {
    searchFrom(start);
    int pivot = queue[reached - 1];
    for (double[] axis : axes) {
      addDistances(axis, pivot, 1);
      addDistances(axis, queue[reached - 1], -1);
      pivot = mostRemote();
    }
    DoubleSummaryStatistics range =
        Arrays.stream(queue, 0, reached).mapToDouble(chare -> axes[0][chare]).summaryStatistics();
    for (int i = 0; i < reached; i++) {
      axes[0][queue[i]] += offset - range.getMin();
    }
    return offset + range.getMax() - range.getMin() + 1;
  }

  private void addDistances(double[] axis, int pivot, int sign) {
    searchFrom(pivot);
    for (int i = 0; i < reached; i++) {
      int chare = queue[i];
      axis[chare] += sign * depths[chare];
      remoteness[chare] = Math.min(remoteness[chare], depths[chare]);
    }
  }

  private int mostRemote() {
    return Arrays.stream(queue, 0, reached)
        .reduce((a, b) -> remoteness[b] > remoteness[a] ? b : a)
        .orElseThrow();
  }

  private void searchFrom(int start) {
    search++;
    reached = 0;
    reach(start, 0);
    for (int head = 0; head < reached; head++) {
      int depth = depths[queue[head]] + 1;
      wiring.forEachPeer(queue[head], peer -> reach(peer, depth));
    }
  }

  private void reach(int chare, int depth) {
    if (lastSearch[chare] != search) {
      lastSearch[chare] = search;
      depths[chare] = depth;
      queue[reached++] = chare;
    }
  }
}
