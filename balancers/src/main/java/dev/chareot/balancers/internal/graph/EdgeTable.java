package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Edge;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;

/** Distinct edges sorted by sender, held in 28 bytes each and made into objects only when read. */
public final class EdgeTable extends AbstractList<Edge> implements RandomAccess {
  private final int[] from;
  private final int[] to;
  private final double[] bytes;
  private final double[] messages;
  private final int[] firstSent;
  private final Groups received;

  EdgeTable(int chares, int[] from, int[] to, double[] bytes, double[] messages) {
    this.from = from;
    this.to = to;
    this.bytes = bytes;
    this.messages = messages;
    firstSent = Groups.byKey(from, from.length, chares).starts();
    received = Groups.byKey(to, to.length, chares);
  }

  @Override
  public Edge get(int edge) {
    return new Edge(from[edge], to[edge], bytes[edge], messages[edge]);
  }

  @Override
  public int size() {
    return from.length;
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
