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

/** What the chares' places say about a mapping, where the program or their grid gives them any. */
final class GeometricLayouts {
  private final CoarseningLevel ordered;
  private final MappingModel model;
  private final Optional<ChareLattice> lattice;
  private final Optional<LatticeFold> fold;

  GeometricLayouts(CoarseningLevel ordered) {
    this.ordered = ordered;
    model = ordered.model();
    lattice = ChareLattice.find(model.traffic().sketch(), model.loads());
    fold = lattice.flatMap(found -> LatticeFoldSearch.of(model, found));
  }

  /** The grid of chares in equal blocks, whatever their loads. */
  Optional<ScoredMapping> folded() {
    return fold.map(LatticeFold::mapping).map(this::withPinsKept);
  }

  /** Whether the fold has each block next door to its neighbours, which a search cannot better. */
  boolean foldsFlat() {
    CsrGraph sketch = model.traffic().sketch();
    return fold.filter(LatticeFold::isFlat).isPresent()
        && IntStream.range(0, model.chares())
            .noneMatch(chare -> model.isPinned(chare) && sketch.degree(chare) > 0);
  }

  /** Space cut into equal loads; empty if there are no places or time ran out. */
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
        places[axis][ordered.clusterOf()[chare]] = given.along(axis, chare);
      }
    }
    return Optional.of(places);
  }

  private ScoredMapping withPinsKept(int[] mapping) {
    Arrays.setAll(mapping, c -> model.isPinned(c) ? model.items().homes()[c] : mapping[c]);
    return ScoredMapping.of(model, mapping);
  }
}
