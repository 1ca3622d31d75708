package dev.chareot.machine.internal.network;

import dev.chareot.machine.internal.topology.NodeRoutes;
import java.util.function.IntConsumer;

/** A machine as the network model sees it: its routes, its cores per node and its costs. */
public record NetworkFabric(NodeRoutes routes, int coresPerNode, CostParameters costs) {
  public int processors() {
    return routes.nodes() * coresPerNode;
  }

  int nodeOf(int processor) {
    return processor / coresPerNode;
  }

  /** Whether a message between two processors stays off the network. */
  boolean shareMemory(int from, int to) {
    return routes.shareMemory(nodeOf(from), nodeOf(to));
  }

  /**
   * The number of links: those between nodes, and then an injection and an ejection link for each
   * node.
   */
  int links() {
    return routes.links() + 2 * routes.nodes();
  }

  /** In wire bytes per second. A node's rate is quoted without headers. */
  double bandwidth(int link) {
    CostParameters.Links links = costs.links();
    return link < routes.links()
        ? routes.bandwidth(link, links.bandwidth())
        : costs.node().bandwidth() * links.inflation();
  }

  /** Visits every link that limits a message between processors on different nodes. */
  void path(int from, int to, IntConsumer link) {
    routes.route(nodeOf(from), nodeOf(to), link);
    if (costs.node().bandwidth() < CostParameters.UNLIMITED) {
      link.accept(injection(from));
      link.accept(injection(to) + 1);
    }
  }

  /** The time that a message's first byte takes from one network interface to another. */
  double latency(int from, int to) {
    return costs.node().latency()
        + routes.latency(nodeOf(from), nodeOf(to), costs.links().latency());
  }

  private int injection(int processor) {
    return routes.links() + 2 * nodeOf(processor);
  }
}
