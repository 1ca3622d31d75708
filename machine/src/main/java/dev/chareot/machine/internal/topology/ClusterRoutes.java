package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Routes between JVMs on hosts. Each JVM has a link to its host, and each host an uplink to the
 * others, so a route has 2 hops within a host and 4 between hosts.
 *
 * <p>Nodes have equally many cores, so where JVMs differ in their workers a JVM is several nodes,
 * with no hops between them.
 */
public final class ClusterRoutes implements NodeRoutes {
  private static final int DIRECTIONS = 2;

  /** A host, and the bytes per second and the seconds of a hop on its way to the others. */
  public record Uplink(String host, double bandwidth, double latency) {}

  private final int[] jvmOfNode;
  private final int[] hostOfJvm;
  private final List<Uplink> uplinks;

  public ClusterRoutes(int[] jvmOfNode, int[] hostOfJvm, List<Uplink> uplinks) {
    this.jvmOfNode = jvmOfNode.clone();
    this.hostOfJvm = hostOfJvm.clone();
    this.uplinks = List.copyOf(uplinks);
  }

  @Override
  public int nodes() {
    return jvmOfNode.length;
  }

  @Override
  public int links() {
    return (hostOfJvm.length + uplinks.size()) * DIRECTIONS;
  }

  @Override
  public int hops(int fromNode, int toNode) {
    if (shareMemory(fromNode, toNode)) {
      return 0;
    }
    return hostOf(fromNode) == hostOf(toNode) ? DIRECTIONS : 2 * DIRECTIONS;
  }

  @Override
  public void route(int fromNode, int toNode, IntConsumer link) {
    if (shareMemory(fromNode, toNode)) {
      return;
    }
    link.accept(jvmOfNode[fromNode] * DIRECTIONS);
    if (hostOf(fromNode) != hostOf(toNode)) {
      link.accept((hostOfJvm.length + hostOf(fromNode)) * DIRECTIONS);
      link.accept((hostOfJvm.length + hostOf(toNode)) * DIRECTIONS + 1);
    }
    link.accept(jvmOfNode[toNode] * DIRECTIONS + 1);
  }

  @Override
  public String describe(int link) {
    int pair = link / DIRECTIONS;
    String way = link % DIRECTIONS == 0 ? "out of " : "into ";
    return pair < hostOfJvm.length
        ? way + "JVM " + pair
        : way + "host " + uplinks.get(pair - hostOfJvm.length).host();
  }

  @Override
  public boolean shareMemory(int nodeA, int nodeB) {
    return jvmOfNode[nodeA] == jvmOfNode[nodeB];
  }

  @Override
  public double bandwidth(int link, double nominal) {
    int host = link / DIRECTIONS - hostOfJvm.length;
    return host < 0 ? nominal : uplinks.get(host).bandwidth();
  }

  @Override
  public double latency(int fromNode, int toNode, double perHop) {
    return hostOf(fromNode) == hostOf(toNode)
        ? hops(fromNode, toNode) * perHop
        : 2 * perHop
            + uplinks.get(hostOf(fromNode)).latency()
            + uplinks.get(hostOf(toNode)).latency();
  }

  /** That of the slower half of the hosts or, on one host, of half of the JVMs. */
  @Override
  public double bisectionBandwidth(double nominal) {
    return uplinks.size() == 1
        ? bisectionLinks() * nominal
        : uplinks.stream().mapToDouble(Uplink::bandwidth).sorted().limit(bisectionLinks()).sum();
  }

  @Override
  public int position(int node) {
    return hostOf(node);
  }

  @Override
  public TopologyMetrics metrics() {
    double all = (double) nodes() * nodes();
    double acrossJvms = all - pairsWithin(Arrays.stream(jvmOfNode), hostOfJvm.length);
    double acrossHosts =
        all - pairsWithin(IntStream.range(0, nodes()).map(this::hostOf), uplinks.size());
    int diameter = DIRECTIONS * ((acrossJvms > 0 ? 1 : 0) + (acrossHosts > 0 ? 1 : 0));
    return TopologyMetrics.of(
        nodes(), diameter, DIRECTIONS * (acrossJvms + acrossHosts), bisectionLinks());
  }

  private int bisectionLinks() {
    return (uplinks.size() == 1 ? hostOfJvm.length : uplinks.size()) / 2;
  }

  private static double pairsWithin(IntStream groupOfNode, int groups) {
    double[] sizes = new double[groups];
    groupOfNode.forEach(group -> sizes[group]++);
    return Arrays.stream(sizes).map(size -> size * size).sum();
  }

  private int hostOf(int node) {
    return hostOfJvm[jvmOfNode[node]];
  }
}
