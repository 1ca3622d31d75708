package dev.chareot.balancers.internal.topo.lattice;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Searches the ways to divide a machine's axes among a lattice's, and keeps the cheapest {@link
 * LatticeFold}.
 */
public final class LatticeFoldSearch {
  private static final int MAX_TRIES = 200_000;

  /** Crossings between JVMs take a pass over the graph, so only so many folds are priced. */
  private static final int MAX_PRICED_WITH_CROSSINGS = 48;

  private record PricedFold(LatticeFold fold, double hopCost) {}

  private final ChareLattice lattice;
  private final TopologyShape shape;
  private final double[] crossSections;

  /** For each axis of the lattice, the length of a block under the digits so far. */
  private final int[] blockSides;

  /**
   * Whether there are fewer cells than processors. Each cell then has its own, and part of the
   * machine stays idle.
   */
  private final boolean sparse;

  private final List<MixedRadixDigit> digits = new ArrayList<>();

  /** The folds with the fewest hops, the cheapest first. */
  private final List<PricedFold> shortlist = new ArrayList<>();

  private int tries;

  private LatticeFoldSearch(MappingModel model, ChareLattice lattice) {
    this.lattice = lattice;
    shape = model.shape();
    blockSides = lattice.sizes().clone();
    sparse = cellsInBlock() < model.processors();
    crossSections = new double[lattice.axes()];
    Arrays.setAll(crossSections, axis -> crossSection(model.traffic().starGraph(), axis));
  }

  /** The cheapest fold; empty if the machine is no grid, or no equal blocks fit it. */
  public static Optional<LatticeFold> of(MappingModel model, ChareLattice lattice) {
    if (!model.shape().isGrid()) {
      return Optional.empty();
    }
    LatticeFoldSearch search = new LatticeFoldSearch(model, lattice);
    search.share(0, 1, 0);
    return search.cheapest(model.traffic().starGraph());
  }

  private Optional<LatticeFold> cheapest(CsrGraph graph) {
    LatticeFold best = null;
    double least = Double.POSITIVE_INFINITY;
    for (int rank = 0; rank < shortlist.size() && shortlist.get(rank).hopCost() < least; rank++) {
      PricedFold priced = shortlist.get(rank);
      double cost = priced.hopCost() + crossingCost(graph, priced.fold());
      if (cost < least) {
        best = priced.fold();
        least = cost;
      }
    }
    return Optional.ofNullable(best);
  }

  private double crossingCost(CsrGraph graph, LatticeFold fold) {
    if (shape.crossings() == null) {
      return 0;
    }
    int[] mapping = fold.mapping();
    double cost = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        double crossing = shape.crossingCost(mapping[vertex], mapping[graph.neighbours()[arc]]);
        cost += graph.weights()[arc] * crossing;
      }
    }
    return cost;
  }

  private double crossSection(CsrGraph graph, int axis) {
    double[] places = lattice.places()[axis];
    double crossing = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int arc = graph.starts()[vertex]; arc < graph.starts()[vertex + 1]; arc++) {
        if ((int) places[vertex] != (int) places[graph.neighbours()[arc]]) {
          crossing += graph.weights()[arc];
        }
      }
    }
    return crossing / (lattice.sizes()[axis] - (lattice.wraps()[axis] ? 0 : 1));
  }

  /**
   * Tries each way to divide the part of a machine's axis above {@code stride} among the lattice's
   * axes that are not in the bit set {@code usedAxes}.
   */
  private void share(int machineAxis, int stride, int usedAxes) {
    if (machineAxis == shape.axes()) {
      consider();
      return;
    }
    int left = shape.sizes()[machineAxis] / stride;
    for (int radix = left; radix > 1 && tries < MAX_TRIES; radix--) {
      for (int axis = 0; axis < lattice.axes() && (sparse || left % radix == 0); axis++) {
        if ((usedAxes & 1 << axis) == 0 && blockSides[axis] % radix == 0) {
          tries++;
          digits.add(new MixedRadixDigit(axis, machineAxis, radix, stride));
          blockSides[axis] /= radix;
          share(machineAxis, stride * radix, usedAxes | 1 << axis);
          blockSides[axis] *= radix;
          digits.remove(digits.size() - 1);
        }
      }
    }
    if (left == 1 || sparse) {
      share(machineAxis + 1, 1, 0);
    }
  }

  private void consider() {
    if (sparse && cellsInBlock() > 1) {
      return;
    }
    LatticeFold fold = new LatticeFold(lattice, shape, List.copyOf(digits));
    int wanted = shape.crossings() == null ? 1 : MAX_PRICED_WITH_CROSSINGS;
    double bar =
        shortlist.size() < wanted ? Double.POSITIVE_INFINITY : shortlist.get(wanted - 1).hopCost();
    double cost = 0;
    for (int axis = 0; axis < lattice.axes() && cost < bar; axis++) {
      cost += crossSections[axis] * fold.cost(axis);
    }
    int rank = shortlist.size();
    while (rank > 0 && cost < shortlist.get(rank - 1).hopCost()) {
      rank--;
    }
    shortlist.add(rank, new PricedFold(fold, cost));
    if (shortlist.size() > wanted) {
      shortlist.remove(wanted);
    }
  }

  private int cellsInBlock() {
    return Arrays.stream(blockSides).reduce(1, (a, b) -> a * b);
  }
}
