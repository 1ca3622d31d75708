package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/**
 * An undirected graph in compressed rows. Vertex {@code v} owns the arcs from {@code starts[v]} up
 * to {@code starts[v + 1]}, and each edge is an arc at both of its ends.
 */
public record CsrGraph(int[] starts, int[] neighbours, float[] weights) {
  /** The number of vertices. */
  public int size() {
    return starts.length - 1;
  }

  /** The number of a vertex's neighbours. */
  public int degree(int vertex) {
    return starts[vertex + 1] - starts[vertex];
  }

  /** The number of arcs, which is twice that of edges. */
  public int arcs() {
    return starts[size()];
  }

  /** The graph of clusters of vertices, which are numbered from 0 up to a count. */
  public CsrGraph contract(int[] clusterOf, int count) {
    CsrIndex members = CsrIndex.byKey(clusterOf, clusterOf.length, count);
    Builder merged = new Builder(count, arcs());
    for (int cluster = 0; cluster < count; cluster++) {
      for (int rank = 0; rank < members.size(cluster); rank++) {
        int vertex = members.item(cluster, rank);
        for (int arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
          merged.add(clusterOf[neighbours[arc]], weights[arc]);
        }
      }
      merged.endRow();
    }
    return merged.build();
  }

  /** The vertices in breadth-first order from a start, and then those of the other components. */
  public int[] breadthFirst(int start) {
    int[] order = new int[size()];
    boolean[] seen = new boolean[size()];
    int found = 0;
    int unseen = start;
    for (int next = 0; next < order.length; next++) {
      if (next == found) {
        while (seen[unseen]) {
          unseen = (unseen + 1) % order.length;
        }
        seen[unseen] = true;
        order[found++] = unseen;
      }
      for (int arc = starts[order[next]]; arc < starts[order[next] + 1]; arc++) {
        if (!seen[neighbours[arc]]) {
          seen[neighbours[arc]] = true;
          order[found++] = neighbours[arc];
        }
      }
    }
    return order;
  }

  /** Takes the rows in order, adds up parallel arcs, and drops loops and arcs of no weight. */
  public static final class Builder {
    private final int[] starts;
    private final int[] latestArcTo;
    private int[] neighbours;
    private float[] weights;
    private int row;
    private int arcs;

    public Builder(int vertices, int expectedArcs) {
      starts = new int[vertices + 1];
      latestArcTo = new int[vertices];
      neighbours = new int[expectedArcs];
      weights = new float[expectedArcs];
      Arrays.fill(latestArcTo, -1);
    }

    /** Adds an arc from the current vertex. */
    public void add(int neighbour, double weight) {
      if (neighbour == row || (float) weight == 0) {
        return;
      }
      if (latestArcTo[neighbour] < starts[row]) {
        if (arcs == neighbours.length) {
          neighbours = Arrays.copyOf(neighbours, arcs + arcs / 2 + 1);
          weights = Arrays.copyOf(weights, neighbours.length);
        }
        neighbours[arcs] = neighbour;
        latestArcTo[neighbour] = arcs++;
      }
      weights[latestArcTo[neighbour]] += (float) weight;
    }

    /** Goes on to the next vertex. */
    public void endRow() {
      starts[++row] = arcs;
    }

    /** The graph, once every row has ended. Its arrays may be longer than its arcs. */
    public CsrGraph build() {
      return new CsrGraph(starts, neighbours, weights);
    }
  }
}
