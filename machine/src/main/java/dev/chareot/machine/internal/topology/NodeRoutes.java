package dev.chareot.machine.internal.topology;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The directed links between nodes. Routes are worked out on demand. */
public sealed interface NodeRoutes
    permits ClusterRoutes,
        DragonflyRoutes,
        GridRoutes,
        SubsetRoutes,
        SwitchGraphRoutes,
        TreeRoutes {
  int nodes();

  /** One more than the highest link number. */
  int links();

  /** The length of the route from one node to another. */
  int hops(int fromNode, int toNode);

  /** Visits the links from one node to another, in order. */
  void route(int fromNode, int toNode, IntConsumer link);

  /** Names a link for people, as {@code (1, 2) to (1, 3)}. */
  String describe(int link);

  /** The distances and the bisection width of the network as a whole. */
  TopologyMetrics metrics();

  /** Whether a message between two nodes stays off the network. */
  default boolean shareMemory(int nodeA, int nodeB) {
    return nodeA == nodeB;
  }

  /** A link's bytes per second, given those of an ordinary link. */
  default double bandwidth(int link, double nominal) {
    return nominal;
  }

  /** The seconds that a route's links add, given those of an ordinary hop. */
  default double latency(int fromNode, int toNode, double perHop) {
    return hops(fromNode, toNode) * perHop;
  }

  /** The bytes per second one way across the middle, given those of an ordinary link. */
  default double bisectionBandwidth(double nominal) {
    return (double) metrics().bisectionLinks() * nominal;
  }

  /** For each number of hops, a limit on the nodes that lie within it of any one node. */
  default int[] mostNodesWithin() {
    return NeighbourhoodSizes.around(IntStream.range(0, nodes()), this);
  }

  /** Where a node lies on a line along which close nodes are adjacent. */
  default int position(int node) {
    return node;
  }
}
