package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.internal.graph.ChareAdjacency;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * Derives coordinates for a graph that has none, by breadth-first searches from pivots. Along each
 * axis, a chare's place is how much nearer it is, in edges, to one of two far-apart chares than to
 * the other. Components lie side by side.
 */
final class GraphEmbedding {
  private static final int AXES = 3;

  private final ChareAdjacency adjacency;
  private final double[][] axes;
  private final int[] queue;
  private final int[] depths;
  private final int[] lastSearch;

  /** Each chare's distance from the nearest pivot so far. */
  private final int[] pivotDistances;

  private int search;
  private int reached;

  private GraphEmbedding(ChareAdjacency adjacency) {
    this.adjacency = adjacency;
    axes = new double[AXES][adjacency.chares()];
    queue = new int[adjacency.chares()];
    depths = new int[adjacency.chares()];
    lastSearch = new int[adjacency.chares()];
    pivotDistances = new int[adjacency.chares()];
    Arrays.fill(pivotDistances, Integer.MAX_VALUE);
  }

  /** Each axis's value for each chare. */
  static double[][] of(ChareAdjacency adjacency) {
    GraphEmbedding embedding = new GraphEmbedding(adjacency);
    double offset = 0;
    for (int chare = 0; chare < adjacency.chares(); chare++) {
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
      pivotDistances[chare] = Math.min(pivotDistances[chare], depths[chare]);
    }
  }

  private int mostRemote() {
    return Arrays.stream(queue, 0, reached)
        .reduce((a, b) -> pivotDistances[b] > pivotDistances[a] ? b : a)
        .orElseThrow();
  }

  private void searchFrom(int start) {
    search++;
    reached = 0;
    reach(start, 0);
    for (int head = 0; head < reached; head++) {
      int depth = depths[queue[head]] + 1;
      adjacency.forEachPeer(queue[head], peer -> reach(peer, depth));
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
