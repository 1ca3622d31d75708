package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Routes between some nodes of a network. They cross the whole network, and use its links. */
public final class SubsetRoutes implements NodeRoutes {
  private final NodeRoutes whole;
  private final int[] places;

  private SubsetRoutes(NodeRoutes whole, int[] places) {
    this.whole = whole;
    this.places = places;
  }

  /** The given nodes, in their order. A subset of a subset is one of the whole network. */
  public static SubsetRoutes of(NodeRoutes routes, int[] nodes) {
    return routes instanceof SubsetRoutes subset
        ? new SubsetRoutes(subset.whole, Arrays.stream(nodes).map(n -> subset.places[n]).toArray())
        : new SubsetRoutes(routes, nodes.clone());
  }

  /** Numbers the given nodes of a grid so that consecutive ones are close together. */
  public static SubsetRoutes scattered(GridRoutes whole, int[] places) {
    return new SubsetRoutes(whole, CompactNodeOrder.of(whole, places));
  }

  public NodeRoutes whole() {
    return whole;
  }

  /** Each node's number in the whole network. */
  public int[] places() {
    return places.clone();
  }

  @Override
  public int nodes() {
    return places.length;
  }

  @Override
  public int links() {
    return whole.links();
  }

  @Override
  public int hops(int fromNode, int toNode) {
    return whole.hops(places[fromNode], places[toNode]);
  }

  @Override
  public void route(int fromNode, int toNode, IntConsumer link) {
    whole.route(places[fromNode], places[toNode], link);
  }

  @Override
  public String describe(int link) {
    return whole.describe(link);
  }

  @Override
  public boolean shareMemory(int nodeA, int nodeB) {
    return whole.shareMemory(places[nodeA], places[nodeB]);
  }

  @Override
  public double bandwidth(int link, double nominal) {
    return whole.bandwidth(link, nominal);
  }

  @Override
  public double latency(int fromNode, int toNode, double perHop) {
    return whole.latency(places[fromNode], places[toNode], perHop);
  }

  @Override
  public double bisectionBandwidth(double nominal) {
    return whole.bisectionBandwidth(nominal);
  }

  @Override
  public int position(int node) {
    return whole instanceof GridRoutes ? node : whole.position(places[node]);
  }

  /** Takes time in the square of the nodes. The bisection is that of the whole network. */
  @Override
  public TopologyMetrics metrics() {
    HopTally tally = new HopTally();
    for (int from : places) {
      for (int to : places) {
        tally.add(whole.hops(from, to), 1);
      }
    }
    return tally.metrics(nodes(), whole.metrics().bisectionLinks());
  }
}
