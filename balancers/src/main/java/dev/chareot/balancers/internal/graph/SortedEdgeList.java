package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Edge;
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
