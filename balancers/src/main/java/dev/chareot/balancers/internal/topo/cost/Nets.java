package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Multicast;
import dev.chareot.balancers.internal.graph.Groups;
import java.util.Arrays;
import java.util.List;

/**
 * The multicasts, indexed both ways. A root is left out of its own members, since its processor is
 * reached at no cost.
 *
 * @param bytes what each net sends to one processor and gets back from it
 * @param rooted for each chare, the nets that it is the root of
 * @param joined for each chare, the nets that it is a member of
 */
public record Nets(int[] roots, int[][] members, double[] bytes, Groups rooted, Groups joined) {
  static Nets of(LoadGraph graph) {
    List<Multicast> multicasts = graph.multicasts();
    int[] roots = multicasts.stream().mapToInt(Multicast::root).toArray();
    int[][] members = multicasts.stream().map(Nets::membersButRoot).toArray(int[][]::new);
    double[] bytes = multicasts.stream().mapToDouble(m -> m.bytesOut() + m.bytesBack()).toArray();
    Groups rooted = Groups.byKey(roots, roots.length, graph.chares());
    return new Nets(roots, members, bytes, rooted, Groups.invert(members, graph.chares()));
  }

  /** The number of nets. */
  public int size() {
    return roots.length;
  }

  private static int[] membersButRoot(Multicast multicast) {
    return Arrays.stream(multicast.members()).filter(m -> m != multicast.root()).toArray();
  }
}
