package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.DistanceTable;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;

/**
 * A quick mapping by coordinates. For each axis of the machine in turn, every box of chares is cut
 * into slabs across the axis of space that adds the least traffic.
 *
 * <p>Each stratum of the {@link LoadPatterns} is shared among the slabs on its own, so the result
 * is balanced for every pattern. A cut that crosses all strata is then the cheapest, since any
 * other breaks each slab into pieces.
 */
public final class MultisectionLayout {
  private final MappingModel model;
  private final int[][] orders;
  private final int[] strata;
  private final int strataCount;

  /** Each chare's box, which is named by its lowest processor. */
  private int[] boxOf;

  /** For each axis of space, which boxes lie reflected, so that slabs meet their like next door. */
  private final boolean[][] reflected;

  private MultisectionLayout(MappingModel model, AxisOrders orders, LoadPatterns patterns) {
    this.model = model;
    this.orders = orders.orders();
    strata = patterns.strata();
    strataCount = patterns.strataCount();
    boxOf = new int[model.chares()];

    reflected = new boolean[this.orders.length][model.processors()];
  }

  /** Each chare's processor. The balance is only as good as cuts between whole chares allow. */
  public static int[] of(MappingModel model, AxisOrders orders, LoadPatterns patterns) {
    MultisectionLayout layout = new MultisectionLayout(model, orders, patterns);
    TopologyShape shape = model.shape();
    for (int axis = shape.axes() - 1; axis >= 0; axis--) {
      // Cores, and nodes that form no grid, have no line to follow, and are cut a few at a time.
      boolean whole = shape.isGrid() && axis != TopologyShape.CORES;
      int left = shape.sizes()[axis];
      while (left > 1) {
        int slabs = whole ? left : leastFactor(left);
        left /= slabs;
        layout.cut(slabs, left * shape.strides()[axis]);
      }
    }
    for (int chare = 0; chare < layout.boxOf.length; chare++) {
      if (model.isPinned(chare)) {
        layout.boxOf[chare] = model.attributes().homes()[chare];
      }
    }
    return layout.boxOf;
  }

  private static int leastFactor(int number) {
    int factor = 2;
    while (number % factor != 0) {
      factor++;
    }
    return factor;
  }

  /** Cuts every box into slabs, each of which gets {@code stride} consecutive processors. */
  private void cut(int slabs, int stride) {
    double[] shares = sharesOfSlabs(slabs, stride);
    int[] best = boxOf;
    int bestAxis = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < orders.length; axis++) {
      int[] slabOf = slabsAlong(axis, slabs, stride, shares);
      double cost = cost(slabOf);
      if (cost < least) {
        best = slabOf;
        bestAxis = axis;
        least = cost;
      }
    }
    boxOf = best;
    for (int axis = 0; axis < orders.length; axis++) {
      for (int first = model.processors() - stride; first >= 0; first -= stride) {
        int box = first - first % (slabs * stride);
        int slab = (first - box) / stride;
        int place = reflected[axis][box] ? slabs - 1 - slab : slab;
        reflected[axis][first] =
            axis == bestAxis
                ? (place % 2 == 1) != (reflected[axis][box] && slabs % 2 == 1)
                : reflected[axis][box];
      }
    }
  }

  /** For each slab, its share of its box's room. */
  private double[] sharesOfSlabs(int slabs, int stride) {
    ProcessorCapacities capacities = model.capacities();
    double[] shares = new double[model.processors() / stride];
    double[] ofBoxes = new double[shares.length / slabs];
    for (int processor = 0; processor < model.processors(); processor++) {
      double room = capacities.room(processor, 1) + ProcessorCapacities.ROUNDING;
      shares[processor / stride] += room;
      ofBoxes[processor / stride / slabs] += room;
    }
    for (int slab = 0; slab < shares.length; slab++) {
      shares[slab] /= ofBoxes[slab / slabs];
    }
    return shares;
  }

  /** A chare goes to the slab in which the middle of its load falls, within its stratum. */
  private int[] slabsAlong(int axis, int slabs, int stride, double[] shares) {
    double[] loads = model.loads();
    int boxSize = slabs * stride;
    double[] totals = new double[model.processors() / boxSize * strataCount];
    for (int chare = 0; chare < loads.length; chare++) {
      totals[boxOf[chare] / boxSize * strataCount + strata[chare]] += loads[chare];
    }
    double[] filled = new double[totals.length];
    int[] places = new int[totals.length];
    int[] slabOf = new int[loads.length];
    for (int chare : orders[axis]) {
      int box = boxOf[chare];
      int group = box / boxSize * strataCount + strata[chare];
      int step = reflected[axis][box] ? -1 : 1;
      int slab = box / stride + (step < 0 ? slabs - 1 : 0) + step * places[group];
      while (places[group] < slabs - 1
          && filled[group] + loads[chare] / 2 > shares[slab] * totals[group]) {
        filled[group] -= shares[slab] * totals[group];
        places[group]++;
        slab += step;
      }
      filled[group] += loads[chare];
      slabOf[chare] = slab * stride;
    }
    return slabOf;
  }

  /** The traffic of the star graph, if each chare were on the lowest processor of its slab. */
  private double cost(int[] slabOf) {
    CsrGraph starGraph = model.traffic().starGraph();
    DistanceTable distances = model.distances();
    int[] starts = starGraph.starts();
    int[] neighbours = starGraph.neighbours();
    float[] weights = starGraph.weights();
    double cost = 0;
    for (int chare = 0; chare < slabOf.length; chare++) {
      for (int arc = starts[chare]; arc < starts[chare + 1]; arc++) {
        if (slabOf[neighbours[arc]] > slabOf[chare]) {
          cost += (double) weights[arc] * distances.between(slabOf[chare], slabOf[neighbours[arc]]);
        }
      }
    }
    return cost;
  }
}
