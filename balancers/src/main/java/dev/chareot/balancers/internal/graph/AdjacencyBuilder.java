package dev.chareot.balancers.internal.graph;

import java.util.Arrays;

/**
 * Builds a graph's adjacency lists as a {@link CsrIndex}, one vertex after another, and merges
 * parallel arcs. A vertex's neighbours keep the order in which they first came.
 *
 * <p>The caller keeps the weights, by arc number, because their precision differs: {@link CsrGraph}
 * needs compact floats and {@link ChareAdjacency} exact doubles.
 */
final class AdjacencyBuilder {
  private final int[] starts;

  /** For each vertex, the latest arc to it, by which a repeat in the current row is found. */
  private final int[] latestArcTo;

  private int[] neighbours;
  private int row;
  private int arcs;

  AdjacencyBuilder(int vertices, int expectedArcs) {
    starts = new int[vertices + 1];
    latestArcTo = new int[vertices];
    neighbours = new int[expectedArcs];
    Arrays.fill(latestArcTo, -1);
  }

  /** The vertex whose arcs are being added. */
  int row() {
    return row;
  }

  /** The number of arcs that there is room for. A caller's array of weights grows to match it. */
  int capacity() {
    return neighbours.length;
  }

  /** The number of the arc from the current vertex to a neighbour, which is added if it is new. */
  int arcTo(int neighbour) {
    if (latestArcTo[neighbour] < starts[row]) {
      if (arcs == neighbours.length) {
        neighbours = Arrays.copyOf(neighbours, arcs + arcs / 2 + 1);
      }
      neighbours[arcs] = neighbour;
      latestArcTo[neighbour] = arcs++;
    }
    return latestArcTo[neighbour];
  }

  /** Goes on to the next vertex. */
  void endRow() {
    starts[++row] = arcs;
  }

  /** The lists, once every row has ended. The array of items may have unused room at its end. */
  CsrIndex build() {
    return new CsrIndex(starts, neighbours);
  }
}
