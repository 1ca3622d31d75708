package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;

/**
 * Removes the diagonal edges of a stencil, so that {@link LatticeRecognizer} can find its axes. An
 * edge is a diagonal if some third vertex is closer to both of its ends than they are to each
 * other.
 */
final class DiagonalPruning {
  private DiagonalPruning() {}

  /** Judges closeness by traffic, as a face carries more than an edge or a corner. */
  static CsrGraph byWeight(CsrGraph graph) {
    return prune(graph, graph.weights());
  }

  /**
   * Judges closeness by the cosine similarity of two neighbourhoods, which on a lattice is a
   * product of one factor for each axis.
   */
  static CsrGraph byOverlap(CsrGraph graph) {
    float[] closeness = new float[graph.arcs()];
    int[] markedBy = new int[graph.size()];
    Arrays.fill(markedBy, -1);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        markedBy[graph.neighbours()[arc]] = vertex;
      }
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        int other = graph.neighbours()[arc];
        int shared = 2;
        for (int next = graph.starts()[other]; next < graph.starts()[other + 1]; next++) {
          shared += markedBy[graph.neighbours()[next]] == vertex ? 1 : 0;
        }
        int sizes = (graph.degree(vertex) + 1) * (graph.degree(other) + 1);
        closeness[arc] = (float) (shared * shared) / sizes;
      }
    }
    return prune(graph, closeness);
  }

  private static CsrGraph prune(CsrGraph graph, float[] closeness) {
    CsrGraph.Builder kept = new CsrGraph.Builder(graph.size(), graph.size());
    float[] toVertex = new float[graph.size()];
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int first = graph.starts()[vertex];
      int end = graph.starts()[vertex + 1];
      for (int arc = first; arc < end; arc++) {
        toVertex[graph.neighbours()[arc]] = closeness[arc];
      }
      for (int arc = first; arc < end; arc++) {
        if (!hasCloserCommonNeighbour(graph, closeness, arc, toVertex)) {
          kept.add(graph.neighbours()[arc], graph.weights()[arc]);
        }
      }
      for (int arc = first; arc < end; arc++) {
        toVertex[graph.neighbours()[arc]] = 0;
      }
      kept.endRow();
    }
    return kept.build();
  }

  private static boolean hasCloserCommonNeighbour(
      CsrGraph graph, float[] closeness, int arc, float[] toVertex) {
    int other = graph.neighbours()[arc];
    for (int next = graph.starts()[other]; next < graph.starts()[other + 1]; next++) {
      if (Math.min(closeness[next], toVertex[graph.neighbours()[next]]) > closeness[arc]) {
        return true;
      }
    }
    return false;
  }
}
