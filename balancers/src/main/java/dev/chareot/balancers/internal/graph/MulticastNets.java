package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import java.util.Arrays;
import java.util.List;

/**
 * The multicasts as the nets of a hypergraph, indexed by net and by chare. A root is left out of
 * its own members, since its processor is reached at no cost.
 *
 * @param bytes what each net sends to one processor and gets back from it
 * @param rooted for each chare, the nets that it is the root of
 * @param joined for each chare, the nets that it is a member of
 */
public record MulticastNets(
    int[] roots, int[][] members, double[] bytes, CsrIndex rooted, CsrIndex joined) {
  /** Indexes a graph's multicasts, with their bytes divided by {@code bytesPerUnit}. */
  public static MulticastNets of(LoadGraph graph, double bytesPerUnit) {
    List<Multicast> multicasts = graph.multicasts();
    int[] roots = new int[multicasts.size()];
    int[][] reached = new int[roots.length][];
    double[] bytes = new double[roots.length];
    for (int net = 0; net < roots.length; net++) {
      Multicast multicast = multicasts.get(net);
      roots[net] = multicast.root();
      reached[net] = multicast.members();
      bytes[net] = (multicast.bytesOut() + multicast.bytesBack()) / bytesPerUnit;
    }
    return of(graph.chares(), roots, reached, bytes);
  }

  /** Takes over each net's sorted receivers, and drops the root and any repeats from them. */
  private static MulticastNets of(int chares, int[] roots, int[][] members, double[] bytes) {
    for (int net = 0; net < roots.length; net++) {
      int[] reached = members[net];
      int count = 0;
      for (int member : reached) {
        if (member != roots[net] && (count == 0 || member != reached[count - 1])) {
          reached[count++] = member;
        }
      }
      members[net] = Arrays.copyOf(reached, count);
    }
    CsrIndex rooted = CsrIndex.byKey(roots, roots.length, chares);
    return new MulticastNets(roots, members, bytes, rooted, CsrIndex.invert(members, chares));
  }

  /** The nets between clusters of chares, which are numbered from 0 up to a count. */
  public MulticastNets contract(int[] clusterOf, int count) {
    int[] rootClusters = new int[size()];
    int[][] reached = new int[size()][];
    for (int net = 0; net < reached.length; net++) {
      rootClusters[net] = clusterOf[roots[net]];
      reached[net] = new int[members[net].length];
      for (int rank = 0; rank < reached[net].length; rank++) {
        reached[net][rank] = clusterOf[members[net][rank]];
      }
      Arrays.sort(reached[net]);
    }
    return of(count, rootClusters, reached, bytes);
  }

  /** The number of nets. */
  public int size() {
    return roots.length;
  }
}
