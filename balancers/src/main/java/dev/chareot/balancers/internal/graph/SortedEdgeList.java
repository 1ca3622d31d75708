package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** Distinct edges sorted by sender, held in arrays and made into objects only when read. */
public final class SortedEdgeList extends AbstractList<Edge> implements RandomAccess {
  private final int[] from;
  private final int[] to;
  private final int size;
  private final BlockedDoubleList bytes;
  private final BlockedDoubleList messages;
  private final int[] firstSent;
  private final CsrIndex received;

  SortedEdgeList(
      int chares,
      int size,
      int[] from,
      int[] to,
      BlockedDoubleList bytes,
      BlockedDoubleList messages) {
    this.size = size;
    this.from = from;
    this.to = to;
    this.bytes = bytes;
    this.messages = messages;
    firstSent = CsrIndex.byKey(from, size, chares).starts();
    received = CsrIndex.byKey(to, size, chares);
  }

  /** A graph's edges, for code that cannot afford an object for each. */
  public static SortedEdgeList of(LoadGraph graph) {
    return (SortedEdgeList) graph.edges();
  }

  /** The bytes of the heaviest edge; 0 if there is none. */
  public double mostBytes() {
    double most = 0;
    for (int edge = 0; edge < size; edge++) {
      most = Math.max(most, bytes.get(edge));
    }
    return most;
  }

  /** The bytes between each two chares, both directions together, in a unit. */
  public CsrGraph undirected(double bytesPerUnit) {
    int[] firstReceived = received.starts();
    int[] receivedEdges = received.items();
    CsrGraph.Builder pairs = new CsrGraph.Builder(received.keys(), size);
    for (int chare = 0; chare + 1 < firstSent.length; chare++) {
      for (int edge = firstSent[chare]; edge < firstSent[chare + 1]; edge++) {
        pairs.add(to[edge], bytes.get(edge) / bytesPerUnit);
      }
      for (int i = firstReceived[chare]; i < firstReceived[chare + 1]; i++) {
        pairs.add(from[receivedEdges[i]], bytes.get(receivedEdges[i]) / bytesPerUnit);
      }
      pairs.endRow();
    }
    return pairs.build();
  }

  @Override
  public Edge get(int edge) {
    Objects.checkIndex(edge, size);
    return new Edge(from[edge], to[edge], bytes.get(edge), messages.get(edge));
  }

  @Override
  public int size() {
    return size;
  }

  /** The edges that a chare sends on, then those that it only receives on. */
  public List<Edge> touching(int chare) {
    List<Edge> edges = new ArrayList<>(subList(firstSent[chare], firstSent[chare + 1]));
    for (int rank = 0; rank < received.size(chare); rank++) {
      int edge = received.item(chare, rank);
      if (from[edge] != chare) {
        edges.add(get(edge));
      }
    }
    return Collections.unmodifiableList(edges);
  }
}
