package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** A graph's edges and multicasts by chare, in arrays that are quick to walk again and again. */
public final class ChareAdjacency {
  private final List<Multicast> multicasts;
  private final int[][] members;
  private final int[][] rooted;
  private final int[][] joined;
  private final int[][] partners;
  private final double[][] bytes;

  public ChareAdjacency(LoadGraph graph) {
    multicasts = graph.multicasts();
    members = multicasts.stream().map(ChareAdjacency::receivers).toArray(int[][]::new);
    rooted = invert(graph.chares(), multicast -> new int[] {multicasts.get(multicast).root()});
    joined = invert(graph.chares(), multicast -> members[multicast]);
    partners = new int[graph.chares()][];
    bytes = new double[graph.chares()][];
    for (int chare = 0; chare < graph.chares(); chare++) {
      readEdges(chare, graph.edgesOf(chare));
    }
  }

  private static int[] receivers(Multicast multicast) {
    return Arrays.stream(multicast.members()).filter(chare -> chare != multicast.root()).toArray();
  }

  private int[][] invert(int chares, IntFunction<int[]> charesOf) {
    int[] counts = new int[chares];
    for (int multicast = 0; multicast < members.length; multicast++) {
      Arrays.stream(charesOf.apply(multicast)).forEach(chare -> counts[chare]++);
    }
    int[][] lists = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int multicast = members.length - 1; multicast >= 0; multicast--) {
      for (int chare : charesOf.apply(multicast)) {
        lists[chare][--counts[chare]] = multicast;
      }
    }
    return lists;
  }

  private void readEdges(int chare, List<Edge> edges) {
    Map<Integer, Double> sums = new LinkedHashMap<>();
    for (Edge edge : edges) {
      if (edge.from() != edge.to()) {
        sums.merge(edge.other(chare), edge.bytes(), Double::sum);
      }
    }
    partners[chare] = sums.keySet().stream().mapToInt(Integer::intValue).toArray();
    bytes[chare] = sums.values().stream().mapToDouble(Double::doubleValue).toArray();
  }

  public int chares() {
    return partners.length;
  }

  /** The multicasts that a chare sends. */
  public int[] rootedAt(int chare) {
    return rooted[chare];
  }

  /** The multicasts that a chare receives from others. */
  public int[] joinedBy(int chare) {
    return joined[chare];
  }

  public int root(int multicast) {
    return multicasts.get(multicast).root();
  }

  /** A multicast's receivers, its root aside. */
  public int[] members(int multicast) {
    return members[multicast];
  }

  public int multicasts() {
    return members.length;
  }

  /** The bytes of a multicast to one processor and back. */
  double roundTripBytes(int multicast) {
    return multicasts.get(multicast).bytesOut() + multicasts.get(multicast).bytesBack();
  }

  /** The chares at the other end of a chare's edges. */
  int[] partners(int chare) {
    return partners[chare];
  }

  /** The bytes to and from each of {@link #partners}. */
  double[] bytes(int chare) {
    return bytes[chare];
  }

  /** Visits each chare that this one sends to or hears from, some more than once. */
  public void forEachPeer(int chare, IntConsumer peer) {
    for (int multicast : joined[chare]) {
      peer.accept(root(multicast));
    }
    for (int multicast : rooted[chare]) {
      Arrays.stream(members[multicast]).forEach(peer);
    }
    for (int partner : partners[chare]) {
      peer.accept(partner);
    }
  }
}
