package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A load graph's edges and multicasts indexed by chare, with their exact bytes. Unlike a {@link
 * CsrGraph} it keeps edges that carry no bytes, since they still say which chares belong together.
 *
 * @param partners for each chare, the other chares that it has an edge to or from, each once
 * @param bytes for each item of {@code partners}, the bytes in both directions together
 */
public record ChareAdjacency(CsrIndex partners, double[] bytes, MulticastNets nets) {
  public static ChareAdjacency of(LoadGraph graph) {
    AdjacencyBuilder rows = new AdjacencyBuilder(graph.chares(), graph.edges().size());
    double[] bytes = new double[rows.capacity()];
    for (int chare = 0; chare < graph.chares(); chare++) {
      for (Edge edge : graph.edgesOf(chare)) {
        if (edge.from() != edge.to()) {
          int arc = rows.arcTo(edge.other(chare));
          if (arc == bytes.length) {
            bytes = Arrays.copyOf(bytes, rows.capacity());
          }
          bytes[arc] += edge.bytes();
        }
      }
      rows.endRow();
    }
    return new ChareAdjacency(rows.build(), bytes, MulticastNets.of(graph, 1));
  }

  public int chares() {
    return partners.keys();
  }

  /** Visits each chare that this one sends to or hears from, some more than once. */
  public void forEachPeer(int chare, IntConsumer peer) {
    for (int rank = 0; rank < nets.joined().size(chare); rank++) {
      peer.accept(nets.roots()[nets.joined().item(chare, rank)]);
    }
    for (int rank = 0; rank < nets.rooted().size(chare); rank++) {
      Arrays.stream(nets.members()[nets.rooted().item(chare, rank)]).forEach(peer);
    }
    for (int rank = 0; rank < partners.size(chare); rank++) {
      peer.accept(partners.item(chare, rank));
    }
  }
}
