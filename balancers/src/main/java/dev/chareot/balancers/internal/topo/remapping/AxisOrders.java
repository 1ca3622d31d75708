package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.Arrays;

/**
 * The chares sorted along each axis of space. A chare without coordinates lies at 0. If none has
 * any, the axes are breadth-first orders from chares that are far apart.
 *
 * @param byCoordinates whether the orders come from the program's coordinates
 */
public record AxisOrders(int[][] orders, boolean byCoordinates) {
  private static final int MOST_AXES = 4;
  private static final int AXES_BY_TRAFFIC = 3;

  /** The orders of a model whose chares are numbered as the problem's are. */
  public static AxisOrders of(MappingModel model) {
    LoadGraph graph = model.problem().graph();
    double[][] places = new double[MOST_AXES][graph.chares()];
    int axes = 0;
    for (int chare = 0; chare < graph.chares(); chare++) {
      double[] point = graph.coordinates(chare);
      for (int axis = 0; axis < Math.min(point.length, MOST_AXES); axis++) {
        places[axis][chare] = point[axis];
        axes = Math.max(axes, axis + 1);
      }
    }
    return axes > 0 ? along(Arrays.copyOf(places, axes)) : byTraffic(model.traffic().starGraph());
  }

  /** The orders of given places, which are listed by axis and then by chare. */
  public static AxisOrders along(double[][] places) {
    int[][] orders = new int[places.length][];
    for (int axis = 0; axis < orders.length; axis++) {
      orders[axis] = SortOrders.ascendingAsFloats(places[axis]);
    }
    return new AxisOrders(orders, true);
  }

  private static AxisOrders byTraffic(CsrGraph graph) {
    int[][] orders = new int[AXES_BY_TRAFFIC][];
    int[] nearestRank = new int[graph.size()];
    Arrays.fill(nearestRank, Integer.MAX_VALUE);
    int start = 0;
    for (int axis = 0; axis < orders.length; axis++) {
      int[] order = graph.breadthFirst(start);
      for (int rank = 0; rank < order.length; rank++) {
        nearestRank[order[rank]] = Math.min(nearestRank[order[rank]], rank);
      }
      for (int chare = 0; chare < order.length; chare++) {
        start = nearestRank[chare] > nearestRank[start] ? chare : start;
      }
      orders[axis] = order;
    }
    return new AxisOrders(orders, false);
  }
}
