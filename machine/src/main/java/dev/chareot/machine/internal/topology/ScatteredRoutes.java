package dev.chareot.machine.internal.topology;

import java.util.function.IntConsumer;

/** Routes between a job's nodes, which cross the whole grid that they are scattered over. */
public final class ScatteredRoutes implements NodeRoutes {
  private final GridRoutes whole;
  private final int[] places;

  /** Numbers the given nodes of the grid so that consecutive ones are close together. */
  public ScatteredRoutes(GridRoutes whole, int[] places) {
    this.whole = whole;
    this.places = CompactNodeOrder.of(whole, places);
  }

  public GridRoutes whole() {
    return whole;
  }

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

  /** Takes time in the square of the nodes. The bisection is that of the whole grid. */
  @Override
  public TopologyMetrics metrics() {
    int diameter = 0;
    double sum = 0;
    for (int from : places) {
      for (int to : places) {
        int hops = whole.hops(from, to);
        diameter = Math.max(diameter, hops);
        sum += hops;
      }
    }
    return TopologyMetrics.of(places.length, diameter, sum, whole.metrics().bisectionLinks());
  }
}
