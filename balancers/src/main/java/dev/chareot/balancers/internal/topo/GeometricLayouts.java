package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.internal.geometric.ChareCoordinates;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.bisection.RecursiveBisection;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.lattice.ChareLattice;
import dev.chareot.balancers.internal.topo.lattice.LatticeFold;
import dev.chareot.balancers.internal.topo.lattice.LatticeFoldSearch;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * First mappings made from the chares' coordinates, which come from the program or from a lattice
 * found in the traffic.
 */
final class GeometricLayouts {
  private final CoarseningLevel renumbering;
  private final MappingModel model;
  private final Optional<ChareLattice> lattice;
  private final Optional<LatticeFold> fold;

  GeometricLayouts(CoarseningLevel renumbering) {
    this.renumbering = renumbering;
    model = renumbering.model();
    lattice = ChareLattice.find(model.traffic().starGraph(), model.loads());
    fold = lattice.flatMap(found -> LatticeFoldSearch.of(model, found));
  }

  /**
   * The lattice cut into equal blocks and folded onto the machine, whatever the loads; empty if
   * there is no such fold.
   */
  Optional<ScoredMapping> folded() {
    return fold.map(LatticeFold::mapping).map(this::withPinsKept);
  }

  /**
   * Whether the fold puts each block at most one hop from its neighbours, and no pin or crossing
   * between JVMs disturbs that. A search cannot do better.
   */
  boolean foldsToNeighbours() {
    CsrGraph starGraph = model.traffic().starGraph();
    return fold.filter(LatticeFold::hasOnlySingleHops).isPresent()
        && model.shape().crossings() == null
        && IntStream.range(0, model.chares())
            .noneMatch(chare -> model.isPinned(chare) && starGraph.degree(chare) > 0);
  }

  /** A recursive bisection by coordinates; empty if there are none or time ran out. */
  Optional<ScoredMapping> bisected() {
    return places()
        .flatMap(places -> RecursiveBisection.byCoordinates(model, places))
        .map(mapping -> ScoredMapping.of(model, mapping));
  }

  private Optional<double[][]> places() {
    LoadGraph graph = model.problem().graph();
    if (IntStream.range(0, graph.chares()).allMatch(c -> graph.coordinates(c).length == 0)) {
      return lattice.map(ChareLattice::places);
    }
    ChareCoordinates given = ChareCoordinates.of(graph);
    double[][] places = new double[given.dimensions()][graph.chares()];
    for (int axis = 0; axis < places.length; axis++) {
      for (int chare = 0; chare < graph.chares(); chare++) {
        places[axis][renumbering.clusterOf()[chare]] = given.along(axis, chare);
      }
    }
    return Optional.of(places);
  }

  private ScoredMapping withPinsKept(int[] mapping) {
    Arrays.setAll(mapping, c -> model.isPinned(c) ? model.attributes().homes()[c] : mapping[c]);
    return ScoredMapping.of(model, mapping);
  }
}
