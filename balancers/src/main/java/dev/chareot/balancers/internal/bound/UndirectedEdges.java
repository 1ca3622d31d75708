package dev.chareot.balancers.internal.bound;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import dev.chareot.balancers.internal.graph.CsrIndex;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The bytes between each two chares that communicate, both directions together. Each edge is held
 * once, so that {@link TreePackingBound} can use up its bytes from either end.
 *
 * @param ends the chares of edge {@code e}, at {@code 2 * e} and {@code 2 * e + 1}
 * @param endsByChare for each chare, its positions in {@code ends}
 */
record UndirectedEdges(int[] ends, CsrIndex endsByChare, double[] bytes) {
  /**
   * Turns each multicast into edges from its root. A multicast costs the same for all the members
   * on a processor as for one, so each edge gets only the share that a member would have among as
   * many as fit a processor.
   */
  static UndirectedEdges of(LoadGraph graph, int mostPerProcessor) {
    LoadGraph.Builder merged = LoadGraph.builder(graph.chares());
    graph.edges().forEach(edge -> add(merged, edge.from(), edge.to(), edge.bytes()));
    for (Multicast multicast : graph.multicasts()) {
      int[] members = multicast.members();
      double share =
          (multicast.bytesOut() + multicast.bytesBack())
              / Math.min(members.length, mostPerProcessor);
      IntStream.of(members).forEach(member -> add(merged, multicast.root(), member, share));
    }
    return index(graph.chares(), merged.build().edges());
  }

  int chares() {
    return endsByChare.keys();
  }

  int degree(int chare) {
    return endsByChare.size(chare);
  }

  /** One of a chare's edges, by its rank among them. */
  int edge(int chare, int rank) {
    return endsByChare.item(chare, rank) / 2;
  }

  /** Given one end of an edge, the other. */
  int other(int edge, int chare) {
    return ends[2 * edge] ^ ends[2 * edge + 1] ^ chare;
  }

  private static void add(LoadGraph.Builder merged, int first, int second, double bytes) {
    if (first != second && bytes > 0) {
      merged.edge(Math.min(first, second), Math.max(first, second), bytes, 0);
    }
  }

  private static UndirectedEdges index(int chares, List<Edge> edges) {
    int[] ends = new int[2 * edges.size()];
    double[] bytes = new double[edges.size()];
    for (int number = 0; number < edges.size(); number++) {
      Edge edge = edges.get(number);
      ends[2 * number] = edge.from();
      ends[2 * number + 1] = edge.to();
      bytes[number] = edge.bytes();
    }
    return new UndirectedEdges(ends, CsrIndex.byKey(ends, ends.length, chares), bytes);
  }
}
