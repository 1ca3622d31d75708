package dev.chareot.machine.internal.topology;

import java.util.function.IntConsumer;

/** The directed links between nodes. Routes are worked out on demand and allocate nothing. */
public sealed interface NodeRoutes permits GridRoutes, ScatteredRoutes, TreeRoutes {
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
}
