package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.lattice.ChareLattice;
import dev.chareot.balancers.internal.topo.remapping.AxisOrders;
import dev.chareot.balancers.internal.topo.remapping.BallSample;
import dev.chareot.balancers.internal.topo.remapping.LoadPatterns;
import dev.chareot.balancers.internal.topo.remapping.MultisectionLayout;
import dev.chareot.machine.Machine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The layouts that a mapping in use is compared with. Each is made only if it is asked for. */
final class QuickLayouts {
  /** A mapping is poor if it costs this many times as much as a layout that was not annealed. */
  private static final double POOR_RATIO = 1.3;

  /** On one node traffic only breaks ties, so it takes a much better layout to move every chare. */
  private static final double POOR_RATIO_ON_ONE_NODE = 1.6;

  /** Looking for a hidden grid is dear, and waits until bytes go more hops than this. */
  private static final double FAR_HOPS = 1.5;

  private final MappingModel model;
  private @Nullable AxisOrders orders;
  private @Nullable ScoredMapping forForecast;

  QuickLayouts(MappingModel model) {
    this.model = model;
  }

  /** How many times a layout's traffic a mapping may have before it counts as poor. */
  double poorRatio() {
    return model.shape().isOneNode() ? POOR_RATIO_ON_ONE_NODE : POOR_RATIO;
  }

  /** A traffic that a search would reach or beat, as far as these layouts and samples can tell. */
  double reachableCost(ScoredMapping scored) {
    double reachable = forForecast().cost();
    if (followCoordinates()) {
      return reachable;
    }
    double surfaceRatio = BallSample.surfaceRatio(model, scored.mapping());
    reachable = Math.min(reachable, scored.cost() / Math.max(1, surfaceRatio));
    return meanHops(scored.mapping()) > FAR_HOPS
        ? Math.min(reachable, forPatterns(LoadPatterns.none(model)).cost())
        : reachable;
  }

  /** Slabs know nothing of the holes in a restricted grid, and cut poorly between JVMs. */
  boolean suitTheMachine() {
    Machine machine = model.shape().machine();
    boolean holed = machine.allocation().isPresent() && machine.nodes() < machine.whole().nodes();
    return !holed && model.shape().crossings() == null;
  }

  boolean followCoordinates() {
    return orders().byCoordinates();
  }

  ScoredMapping forForecast() {
    if (forForecast == null) {
      forForecast = layout(orders(), LoadPatterns.none(model));
    }
    return forForecast;
  }

  /** Cuts across a pattern are clean only along true axes, so a hidden grid is worth finding. */
  ScoredMapping forPatterns(LoadPatterns patterns) {
    Optional<ChareLattice> lattice =
        followCoordinates()
            ? Optional.empty()
            : ChareLattice.find(model.traffic().starGraph(), model.loads());
    return layout(
        lattice.isPresent() ? AxisOrders.along(lattice.get().places()) : orders(), patterns);
  }

  /** The mean distance of the bytes that leave their processors. */
  private double meanHops(int[] mapping) {
    CsrGraph graph = model.traffic().starGraph();
    double bytes = Double.MIN_NORMAL;
    double hopBytes = 0;
    for (int chare = 0; chare < mapping.length; chare++) {
      for (int arc = graph.starts()[chare]; arc < graph.starts()[chare + 1]; arc++) {
        double distance =
            model.distances().between(mapping[chare], mapping[graph.neighbours()[arc]]);
        bytes += distance > 0 ? graph.weights()[arc] : 0;
        hopBytes += distance * graph.weights()[arc];
      }
    }
    return hopBytes / bytes;
  }

  private ScoredMapping layout(AxisOrders along, LoadPatterns patterns) {
    return ScoredMapping.of(model, MultisectionLayout.of(model, along, patterns));
  }

  private AxisOrders orders() {
    if (orders == null) {
      orders = AxisOrders.of(model);
    }
    return orders;
  }
}
