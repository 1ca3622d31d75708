package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.graph.CsrGraph;
import java.util.stream.IntStream;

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

  /** Whether a vertex is a spoke: it has neighbours, and all of them are hubs. */
  public static boolean isSpoke(CsrGraph graph, int vertex) {
    return graph.degree(vertex) > 0
        && IntStream.range(graph.starts()[vertex], graph.starts()[vertex + 1])
            .allMatch(arc -> isHubBeside(graph, graph.neighbours()[arc], vertex));
  }
}
