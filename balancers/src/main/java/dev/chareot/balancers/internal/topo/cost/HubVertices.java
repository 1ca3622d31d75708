package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.Arrays;

/**
 * Recognises hubs: vertices whose moves cost far more to price than their neighbours' do. If each
 * of those neighbours priced a swap with the hub, one pass would take the square of the hub's
 * degree.
 */
public final class HubVertices {
  private static final int LEAST_DEGREE = 256;
  private static final int DEGREE_RATIO = 16;

  private HubVertices() {}

  /** Whether a vertex is a hub in comparison with another. */
  public static boolean isHubBeside(CsrGraph graph, int vertex, int other) {
    int degree = graph.degree(vertex);
    return degree > LEAST_DEGREE && degree > DEGREE_RATIO * graph.degree(other);
  }

  /** All vertices but the spokes. A spoke has neighbours, and all of them are hubs. */
  static int[] notSpokes(CsrGraph graph) {
    int[] starts = graph.starts();
    int[] neighbours = graph.neighbours();
    int[] found = new int[graph.size()];
    int count = 0;
    for (int vertex = 0; vertex < found.length; vertex++) {
      int arc = starts[vertex];
      while (arc < starts[vertex + 1] && isHubBeside(graph, neighbours[arc], vertex)) {
        arc++;
      }
      if (arc < starts[vertex + 1] || arc == starts[vertex]) {
        found[count++] = vertex;
      }
    }
    return Arrays.copyOf(found, count);
  }
}
