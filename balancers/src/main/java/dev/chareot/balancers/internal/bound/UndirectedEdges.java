package dev.chareot.balancers.internal.bound;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The bytes between each two chares that talk, both ways together. The pairs of chare {@code c} are
 * {@code touching[starts[c]]} up to, but not including, {@code touching[starts[c + 1]]}.
 *
 * @param ends each pair's two chares, joined by exclusive or
 */
record UndirectedEdges(int[] starts, int[] touching, int[] ends, double[] bytes) {
  /**
   * A multicast costs the same for all the members on a processor as for one. So each member is
   * charged only the share that it would have among as many as can be there.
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
    return starts.length - 1;
  }

  int other(int pair, int chare) {
    return ends[pair] ^ chare;
  }

  private static void add(LoadGraph.Builder merged, int first, int second, double bytes) {
    if (first != second && bytes > 0) {
      merged.edge(Math.min(first, second), Math.max(first, second), bytes, 0);
    }
  }

  private static UndirectedEdges index(int chares, List<Edge> edges) {
    int[] starts = new int[chares + 1];
    for (Edge edge : edges) {
      starts[edge.from()]++;
      starts[edge.to()]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    UndirectedEdges pairs =
        new UndirectedEdges(
            starts, new int[2 * edges.size()], new int[edges.size()], new double[edges.size()]);
    for (int pair = 0; pair < edges.size(); pair++) {
      Edge edge = edges.get(pair);
      pairs.touching[--starts[edge.from()]] = pair;
      pairs.touching[--starts[edge.to()]] = pair;
      pairs.ends[pair] = edge.from() ^ edge.to();
      pairs.bytes[pair] = edge.bytes();
    }
    return pairs;
  }
}
