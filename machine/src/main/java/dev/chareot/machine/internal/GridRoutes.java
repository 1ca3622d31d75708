package dev.chareot.machine.internal;

import dev.chareot.machine.Grid;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Dimension-ordered routes between the nodes of a grid, worked out on demand.
 *
 * <p>Each node owns two outgoing links, positive then negative, for every dimension longer than 1.
 */
public final class GridRoutes {
  private static final int DIRECTIONS = 2;

  private final int nodes;
  private final int[] sizes;
  private final boolean[] wraps;

  public GridRoutes(Grid grid) {
    int[] linked = IntStream.range(0, grid.dimensions()).filter(d -> grid.size(d) > 1).toArray();
    nodes = grid.nodes();
    sizes = new int[linked.length];
    wraps = new boolean[linked.length];
    for (int axis = 0; axis < linked.length; axis++) {
      sizes[axis] = grid.size(linked[axis]);
      wraps[axis] = grid.wraps(linked[axis]);
    }
  }

  /** One more than the highest link number. */
  public int links() {
    return nodes * sizes.length * DIRECTIONS;
  }

  /** The length of the route between two nodes. */
  public int hops(int fromNode, int toNode) {
    int hops = 0;
    int from = fromNode;
    int to = toNode;
    for (int axis = 0; from != to; axis++) {
      int size = sizes[axis];
      hops += Math.abs(signedSteps(axis, from % size, to % size));
      from /= size;
      to /= size;
    }
    return hops;
  }

  /** Visits the links from one node to another, in order. */
  public void route(int fromNode, int toNode, IntConsumer link) {
    int node = fromNode;
    int stride = 1;
    for (int axis = 0; node != toNode; axis++) {
      int size = sizes[axis];
      int place = node / stride % size;
      int steps = signedSteps(axis, place, toNode / stride % size);
      for (int left = Math.abs(steps); left > 0; left--) {
        link.accept((node * sizes.length + axis) * DIRECTIONS + (steps > 0 ? 0 : 1));
        int next = Math.floorMod(place + Integer.signum(steps), size);
        node += (next - place) * stride;
        place = next;
      }
      stride *= size;
    }
  }

  private int signedSteps(int axis, int from, int to) {
    if (!wraps[axis]) {
      return to - from;
    }
    int forward = to >= from ? to - from : to - from + sizes[axis];
    return 2 * forward <= sizes[axis] ? forward : forward - sizes[axis];
  }
}
