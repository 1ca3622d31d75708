package dev.chareot.machine.internal.topology;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntConsumer;

/**
 * Dimension-ordered routes between the nodes of a grid.
 *
 * <p>Each node owns two outgoing links, positive then negative, for every dimension longer than 1.
 */
public final class GridRoutes implements NodeRoutes {
  private static final int DIRECTIONS = 2;

  private final List<GridAxis> dimensions;
  private final GridAxis[] axes;
  private final int nodes;

  public GridRoutes(List<GridAxis> dimensions) {
    this.dimensions = List.copyOf(dimensions);
    axes = dimensions.stream().filter(axis -> axis.size() > 1).toArray(GridAxis[]::new);
    nodes = dimensions.stream().mapToInt(GridAxis::size).reduce(1, Math::multiplyExact);
  }

  public List<GridAxis> dimensions() {
    return dimensions;
  }

  /** The dimensions that have links. */
  List<GridAxis> axes() {
    return List.of(axes);
  }

  /** A node's place along one of the {@link #axes}. */
  int coordinate(int node, int axis) {
    int rest = node;
    for (int lower = 0; lower < axis; lower++) {
      rest /= axes[lower].size();
    }
    return rest % axes[axis].size();
  }

  @Override
  public int nodes() {
    return nodes;
  }

  @Override
  public int links() {
    return nodes * axes.length * DIRECTIONS;
  }

  @Override
  public int hops(int fromNode, int toNode) {
    int hops = 0;
    int from = fromNode;
    int to = toNode;
    for (int axis = 0; from != to; axis++) {
      int size = axes[axis].size();
      hops += Math.abs(axes[axis].steps(from % size, to % size));
      from /= size;
      to /= size;
    }
    return hops;
  }

  @Override
  public void route(int fromNode, int toNode, IntConsumer link) {
    int node = fromNode;
    int stride = 1;
    for (int axis = 0; node != toNode; axis++) {
      int size = axes[axis].size();
      int place = node / stride % size;
      int steps = axes[axis].steps(place, toNode / stride % size);
      for (int left = Math.abs(steps); left > 0; left--) {
        link.accept((node * axes.length + axis) * DIRECTIONS + (steps > 0 ? 0 : 1));
        int next = steps > 0 ? place + 1 : place + size - 1;
        next -= next >= size ? size : 0;
        node += (next - place) * stride;
        place = next;
      }
      stride *= size;
    }
  }

  @Override
  public String describe(int link) {
    int node = link / DIRECTIONS / axes.length;
    int along = link / DIRECTIONS % axes.length;
    int step = link % DIRECTIONS == 0 ? 1 : -1;
    StringJoiner from = new StringJoiner(", ", "(", ")");
    StringJoiner to = new StringJoiner(", ", "(", ")");
    int axis = 0;
    for (GridAxis dimension : dimensions) {
      int place = node % dimension.size();
      node /= dimension.size();
      boolean crossed = dimension.size() > 1 && axis++ == along;
      from.add(Integer.toString(place));
      to.add(Integer.toString(crossed ? Math.floorMod(place + step, dimension.size()) : place));
    }
    return from + " to " + to;
  }

  @Override
  public TopologyMetrics metrics() {
    int diameter = 0;
    double meanHops = 0;
    long bisection = Long.MAX_VALUE;
    for (GridAxis axis : axes) {
      diameter += axis.diameter();
      meanHops += axis.meanHops();
      bisection = Math.min(bisection, (long) nodes / axis.size() * axis.linksAcross());
    }
    return TopologyMetrics.of(nodes, diameter, meanHops * nodes * nodes, bisection);
  }
}
