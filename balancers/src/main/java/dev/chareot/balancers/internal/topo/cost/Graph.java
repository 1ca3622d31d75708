package dev.chareot.balancers.internal.topo.cost;

import java.util.Arrays;

/**
 * An undirected graph in compressed rows. Vertex {@code v} owns the arcs from {@code starts[v]} up
 * to {@code starts[v + 1]}, and each edge is an arc at both of its ends.
 */
public record Graph(int[] starts, int[] neighbours, double[] weights) {
  /** The number of vertices. */
  public int size() {
    return starts.length - 1;
  }

  /** The number of a vertex's neighbours. */
  public int degree(int vertex) {
    return starts[vertex + 1] - starts[vertex];
  }

  /** Takes the rows in order, adds up parallel arcs, and drops loops and arcs of no weight. */
  public static final class Builder {
    private final int[] starts;
    private final int[] latestArcTo;
    private int[] neighbours;
    private double[] weights;
    private int row;
    private int arcs;

    public Builder(int vertices, int expectedArcs) {
      starts = new int[vertices + 1];
      latestArcTo = new int[vertices];
      neighbours = new int[expectedArcs];
      weights = new double[expectedArcs];
      Arrays.fill(latestArcTo, -1);
    }

    /** Adds an arc from the current vertex. */
    public void add(int neighbour, double weight) {
      if (neighbour == row || weight == 0) {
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
      weights[latestArcTo[neighbour]] += weight;
    }

    /** Goes on to the next vertex. */
    public void endRow() {
      starts[++row] = arcs;
    }

    /** The graph, once every row has ended. Its arrays may be longer than its arcs. */
    public Graph build() {
      return new Graph(starts, neighbours, weights);
    }
  }
}
