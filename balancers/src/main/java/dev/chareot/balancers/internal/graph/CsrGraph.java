package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/**
 * A weighted, undirected graph in compressed sparse rows. Vertex {@code v} owns the arcs from
 * {@code starts()[v]} up to {@code starts()[v + 1]}, and each edge is an arc at both of its ends.
 * Weights are floats, so that the search's inner loops read less memory.
 */
public record CsrGraph(CsrIndex adjacency, float[] weights) {
  /** Where each vertex's arcs start, and after them the number of arcs. */
  public int[] starts() {
    return adjacency.starts();
  }

  /** The vertex that each arc leads to. */
  public int[] neighbours() {
    return adjacency.items();
  }

  /** The number of vertices. */
  public int size() {
    return adjacency.keys();
  }

  /** The number of a vertex's neighbours. */
  public int degree(int vertex) {
    return adjacency.size(vertex);
  }

  /** The number of arcs, which is twice that of edges. */
  public int arcs() {
    return starts()[size()];
  }

  /** The graph of clusters of vertices, which are numbered from 0 up to a count. */
  public CsrGraph contract(int[] clusterOf, int count) {
    int[] starts = starts();
    int[] neighbours = neighbours();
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
    int[] starts = starts();
    int[] neighbours = neighbours();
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
    private final AdjacencyBuilder rows;
    private float[] weights;

    public Builder(int vertices, int expectedArcs) {
      rows = new AdjacencyBuilder(vertices, expectedArcs);
      weights = new float[expectedArcs];
    }

    /** Adds an arc from the current vertex. */
    public void add(int neighbour, double weight) {
      if (neighbour == rows.row() || (float) weight == 0) {
        return;
      }
      int arc = rows.arcTo(neighbour);
      if (arc == weights.length) {
        weights = Arrays.copyOf(weights, rows.capacity());
      }
      weights[arc] += (float) weight;
    }

    /** Goes on to the next vertex. */
    public void endRow() {
      rows.endRow();
    }

    /** The graph, once every row has ended. Its arrays may be longer than its arcs. */
    public CsrGraph build() {
      return new CsrGraph(rows.build(), weights);
    }
  }
}
