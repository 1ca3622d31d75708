package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.DistanceTable;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.List;

/**
 * A quick mapping by coordinates. For each {@link SlabCut} of the machine in turn, every box of
 * chares is cut into slabs across the axis of space that adds the least traffic.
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

  /** Each chare's box. */
  private int[] boxOf;

  /** For each axis of space, which boxes lie reflected, so that slabs meet their like next door. */
  private final boolean[][] reflected;

  private MultisectionLayout(MappingModel model, AxisOrders orders, LoadPatterns patterns) {
    this.model = model;
    this.orders = orders.orders();
    strata = patterns.strata();
    strataCount = patterns.strataCount();
    boxOf = new int[model.chares()];

    reflected = new boolean[this.orders.length][1];
  }

  /** Each chare's processor. The balance is only as good as cuts between whole chares allow. */
  public static int[] of(MappingModel model, AxisOrders orders, LoadPatterns patterns) {
    TopologyShape shape = model.shape();
    if (!shape.isGrid() && !shape.isOneNode()) {
      return new MultisectionLayout(model, orders, patterns).follow(SlabCut.byHalves(shape));
    }
    MultisectionLayout layout = new MultisectionLayout(model, orders, patterns);
    int[] alongAxes = layout.follow(SlabCut.alongAxes(shape));
    if (shape.crossings() == null) {
      return alongAxes;
    }
    // A JVM's processors need not form a slab of the grid.
    int[] byJvm = new MultisectionLayout(model, orders, patterns).follow(SlabCut.byHalves(shape));
    return layout.cost(byJvm) < layout.cost(alongAxes) ? byJvm : alongAxes;
  }

  private int[] follow(List<SlabCut> cuts) {
    for (SlabCut cut : cuts) {
      apply(cut);
    }
    int[] mapping = onLowestProcessors(cuts.get(cuts.size() - 1), boxOf);
    for (int chare = 0; chare < mapping.length; chare++) {
      if (model.isPinned(chare)) {
        mapping[chare] = model.attributes().homes()[chare];
      }
    }
    return mapping;
  }

  private void apply(SlabCut cut) {
    double[] shares = sharesOfSlabs(cut);
    int[] best = boxOf;
    int bestAxis = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < orders.length; axis++) {
      int[] slabOf = slabsAlong(axis, cut, shares);
      double cost = cost(onLowestProcessors(cut, slabOf));
      if (cost < least) {
        best = slabOf;
        bestAxis = axis;
        least = cost;
      }
    }
    boxOf = best;
    for (int axis = 0; axis < orders.length; axis++) {
      reflected[axis] = reflectedSlabs(cut, reflected[axis], axis == bestAxis);
    }
  }

  private static boolean[] reflectedSlabs(SlabCut cut, boolean[] ofBoxes, boolean cutAcross) {
    boolean[] ofSlabs = new boolean[cut.slabs()];
    for (int box = 0; box < cut.boxes(); box++) {
      int slabs = cut.slabsIn(box);
      for (int slab = 0; slab < slabs; slab++) {
        int place = ofBoxes[box] ? slabs - 1 - slab : slab;
        ofSlabs[cut.firstSlabs()[box] + slab] =
            cutAcross ? (place % 2 == 1) != (ofBoxes[box] && slabs % 2 == 1) : ofBoxes[box];
      }
    }
    return ofSlabs;
  }

  /** For each slab, its share of its box's room. */
  private double[] sharesOfSlabs(SlabCut cut) {
    ProcessorCapacities capacities = model.capacities();
    double[] shares = new double[cut.slabs()];
    for (int processor = 0; processor < model.processors(); processor++) {
      shares[cut.slabOf()[processor]] +=
          capacities.room(processor, 1) + ProcessorCapacities.ROUNDING;
    }
    int[] firstSlabs = cut.firstSlabs();
    for (int box = 0; box < cut.boxes(); box++) {
      double room = 0;
      for (int slab = firstSlabs[box]; slab < firstSlabs[box + 1]; slab++) {
        room += shares[slab];
      }
      for (int slab = firstSlabs[box]; slab < firstSlabs[box + 1]; slab++) {
        shares[slab] /= room;
      }
    }
    return shares;
  }

  /** A chare goes to the slab in which the middle of its load falls, within its stratum. */
  private int[] slabsAlong(int axis, SlabCut cut, double[] shares) {
    double[] loads = model.loads();
    int[] firstSlabs = cut.firstSlabs();
    double[] totals = new double[cut.boxes() * strataCount];
    for (int chare = 0; chare < loads.length; chare++) {
      totals[boxOf[chare] * strataCount + strata[chare]] += loads[chare];
    }
    double[] filled = new double[totals.length];
    int[] places = new int[totals.length];
    int[] slabOf = new int[loads.length];
    for (int chare : orders[axis]) {
      int box = boxOf[chare];
      int slabs = firstSlabs[box + 1] - firstSlabs[box];
      int group = box * strataCount + strata[chare];
      int step = reflected[axis][box] ? -1 : 1;
      int slab = firstSlabs[box] + (step < 0 ? slabs - 1 : 0) + step * places[group];
      while (places[group] < slabs - 1
          && filled[group] + loads[chare] / 2 > shares[slab] * totals[group]) {
        filled[group] -= shares[slab] * totals[group];
        places[group]++;
        slab += step;
      }
      filled[group] += loads[chare];
      slabOf[chare] = slab;
    }
    return slabOf;
  }

  /** The mapping that puts each chare on the lowest processor of its slab. */
  private static int[] onLowestProcessors(SlabCut cut, int[] slabOf) {
    int[] lowest = cut.lowestProcessors();
    int[] mapping = new int[slabOf.length];
    for (int chare = 0; chare < mapping.length; chare++) {
      mapping[chare] = lowest[slabOf[chare]];
    }
    return mapping;
  }

  /** The traffic of the star graph under a mapping. */
  private double cost(int[] mapping) {
    CsrGraph starGraph = model.traffic().starGraph();
    DistanceTable distances = model.distances();
    int[] starts = starGraph.starts();
    int[] neighbours = starGraph.neighbours();
    float[] weights = starGraph.weights();
    double cost = 0;
    for (int chare = 0; chare < mapping.length; chare++) {
      for (int arc = starts[chare]; arc < starts[chare + 1]; arc++) {
        if (mapping[neighbours[arc]] > mapping[chare]) {
          cost +=
              (double) weights[arc] * distances.between(mapping[chare], mapping[neighbours[arc]]);
        }
      }
    }
    return cost;
  }
}
