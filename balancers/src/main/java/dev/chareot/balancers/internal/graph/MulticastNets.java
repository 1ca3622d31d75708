package dev.chareot.balancers.internal.graph;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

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
    return of(
        graph.chares(),
        multicasts.stream().mapToInt(Multicast::root).toArray(),
        net -> Arrays.stream(multicasts.get(net).members()),
        multicasts.stream()
            .mapToDouble(m -> (m.bytesOut() + m.bytesBack()) / bytesPerUnit)
            .toArray());
  }

  private static MulticastNets of(
      int chares, int[] roots, IntFunction<IntStream> reached, double[] bytes) {
    int[][] members = new int[roots.length][];
    Arrays.setAll(members, net -> reached.apply(net).filter(m -> m != roots[net]).toArray());
    CsrIndex rooted = CsrIndex.byKey(roots, roots.length, chares);
    return new MulticastNets(roots, members, bytes, rooted, CsrIndex.invert(members, chares));
  }

  /** The nets between clusters of chares, which are numbered from 0 up to a count. */
  public MulticastNets contract(int[] clusterOf, int count) {
    return of(
        count,
        Arrays.stream(roots).map(root -> clusterOf[root]).toArray(),
        net -> Arrays.stream(members[net]).map(member -> clusterOf[member]).sorted().distinct(),
        bytes);
  }

  /** The number of nets. */
  public int size() {
    return roots.length;
  }
}
