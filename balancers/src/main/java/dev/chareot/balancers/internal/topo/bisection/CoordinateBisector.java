package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Bisects by coordinates. Each axis of the machine always cuts the same axis of space, longest with
 * longest, so that a periodic program wraps round a torus as it wraps round its own cell. Of equal
 * axes, the one between JVMs counts as the longest.
 */
final class CoordinateBisector implements GraphBisector {
  private static final int WIDEST = -1;

  /** For each axis of space, each chare's place. */
  private final double[][] places;

  private final int[] spaceAxisOf;

  CoordinateBisector(double[][] places, TopologyShape shape) {
    this.places = places;
    spaceAxisOf = new int[shape.axes()];
    Arrays.fill(spaceAxisOf, WIDEST);
    if (places.length == shape.axes() - 1) {
      int dearest = shape.crossings() == null ? 0 : ProcessorBox.whole(shape).halves().axis();
      int[] links =
          ascending(
              places.length, link -> 2 * shape.sizes()[link + 1] + (link + 1 == dearest ? 1 : 0));
      int[] space = widestLast(IntStream.range(0, places[0].length).toArray());
      for (int rank = 0; rank < links.length; rank++) {
        spaceAxisOf[links[rank] + 1] = space[rank];
      }
    }
  }

  @Override
  public byte[] split(BisectionProblem bisection, int[] chares, int axis) {
    boolean paired = spaceAxisOf[axis] != WIDEST;
    double[] along = places[paired ? spaceAxisOf[axis] : widestLast(chares)[places.length - 1]];
    int[] order = ascending(chares.length, vertex -> along[chares[vertex]]);
    byte[] forward = fill(bisection, order, false);
    if (paired) {
      return forward;
    }
    FmBipartition backward = new FmBipartition(bisection, fill(bisection, order, true));
    return backward.isBetterThan(new FmBipartition(bisection, forward))
        ? backward.sides()
        : forward;
  }

  private static byte[] fill(BisectionProblem bisection, int[] order, boolean backward) {
    byte[] sides = new byte[order.length];
    double filled = 0;
    for (int rank = 0; rank < order.length; rank++) {
      int vertex = order[backward ? order.length - 1 - rank : rank];
      sides[vertex] = (byte) (filled + bisection.loads()[vertex] / 2 < bisection.target() ? 0 : 1);
      filled += bisection.loads()[vertex];
    }
    return sides;
  }

  private int[] widestLast(int[] chares) {
    double[] extents = new double[places.length];
    for (int axis = 0; axis < places.length; axis++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int chare : chares) {
        low = Math.min(low, places[axis][chare]);
        high = Math.max(high, places[axis][chare]);
      }
      extents[axis] = high - low;
    }
    return ascending(extents.length, axis -> extents[axis]);
  }

  private static int[] ascending(int count, IntToDoubleFunction key) {
    double[] keys = new double[count];
    Arrays.setAll(keys, key);
    return SortOrders.ascendingAsFloats(keys);
  }
}
