package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;

/** A graph, and ever coarser forms of it, as one JVM has them. */
public final class GraphHierarchy {

  /** A level that keeps more than this part of its vertices has stalled. */
  private static final double STALLED = 0.8;

  /** If even a forced level keeps this part, the limit on a cluster's load allows no fewer. */
  private static final double EXHAUSTED = 0.97;

  private final Supersteps steps;
  private final GraphShare finest;
  private final ClusterRules rules;
  private final List<Contraction> levels = new ArrayList<>();

  private GraphHierarchy(Supersteps steps, GraphShare finest, ClusterRules rules) {
    this.steps = steps;
    this.finest = finest;
    this.rules = rules;
  }

  /**
   * Coarsens a graph.
   *
   * @param grid is present if the graph is one. Its boxes are given up if the load is too uneven
   *     for them
   */
  public static CompletableFuture<GraphHierarchy> of(
      Supersteps steps, GraphShare graph, ClusterRules rules, Optional<TiledGrid> grid) {
    GraphHierarchy hierarchy = new GraphHierarchy(steps, graph, rules);
    CompletableFuture<?> tiling =
        grid.isPresent() ? hierarchy.tile(grid.get()) : CompletableFuture.completedFuture(true);
    return tiling.thenCompose(done -> hierarchy.coarsen(Double.POSITIVE_INFINITY, false));
  }

  /** Chares that have no position get their places in the grid, which their clusters might hide. */
  private CompletableFuture<?> tile(TiledGrid grid) {
    for (int vertex = 0; vertex < finest.size(); vertex++) {
      int index = grid.indexOf().applyAsInt(vertex);
      if (index >= 0) {
        finest.locate(vertex, grid.tiling().positionOf(index));
      }
    }
    return addTiles(grid.indexOf(), grid.tiling()::tileOf)
        .thenCompose(
            added ->
                added
                    ? addTiles(
                        vertex -> VertexIds.tileOf(coarsest().ids[vertex]), grid.tiling()::boxOf)
                    : CompletableFuture.completedFuture(false));
  }

  /**
   * Adds a level that merges the vertices of each tile, and says whether their loads allowed that.
   */
  private CompletableFuture<Boolean> addTiles(IntUnaryOperator indexOf, IntUnaryOperator tileOf) {
    GraphShare top = coarsest();
    long[] clusterOf = new long[top.size()];
    for (int vertex = 0; vertex < clusterOf.length; vertex++) {
      int index = indexOf.applyAsInt(vertex);
      clusterOf[vertex] =
          index < 0 ? top.ids[vertex] : VertexIds.ofTile(tileOf.applyAsInt(index), steps.jvms());
    }
    return Contraction.of(steps, top, clusterOf)
        .thenCompose(
            tiles ->
                steps
                    .combine(
                        new Tally(new double[0][], heaviestOf(tiles.coarse()), heaviestOf(finest)))
                    .thenApply(
                        all ->
                            all.maxima()[0] <= rules.mostLoad() + all.maxima()[1]
                                && levels.add(tiles)));
  }

  private static double heaviestOf(GraphShare graph) {
    return graph.vertices.stream()
        .filter(vertex -> !vertex.pinned())
        .mapToDouble(Vertex::load)
        .max()
        .orElse(0);
  }

  private CompletableFuture<GraphHierarchy> coarsen(double verticesBefore, boolean wasForced) {
    GraphShare top = coarsest();
    return steps
        .sum((double) top.vertices.stream().filter(vertex -> !vertex.pinned()).count())
        .thenCompose(
            sums -> {
              double vertices = sums[0];
              if (vertices <= rules.mostVertices()
                  || (wasForced && vertices > EXHAUSTED * verticesBefore)) {
                return CompletableFuture.completedFuture(this);
              }
              boolean forced = vertices > STALLED * verticesBefore;
              return HandshakeClustering.of(steps, top, rules, levels.size(), forced)
                  .thenCompose(clusterOf -> Contraction.of(steps, top, clusterOf))
                  .thenCompose(
                      level -> {
                        levels.add(level);
                        return coarsen(vertices, forced);
                      });
            });
  }

  public GraphShare coarsest() {
    return at(levels.size());
  }

  private GraphShare at(int depth) {
    return depth == 0 ? finest : levels.get(depth - 1).coarse();
  }

  /**
   * Takes a mapping of the coarsest graph down to the finest, and refines it at each level.
   *
   * @param realLoads those of the processors in the current mapping of the finest graph
   */
  public CompletableFuture<int[]> uncoarsen(
      CoarseMapping mapping, double[] realLoads, RefinementRules refinement) {
    StrategyIntent intent = new StrategyIntent(mapping.shown, realLoads, rules.withinProcessors());
    return uncoarsen(levels.size(), mapping.processors, refinement, intent);
  }

  private CompletableFuture<int[]> uncoarsen(
      int depth, int[] mapping, RefinementRules refinement, StrategyIntent intent) {
    if (depth == 0) {
      return CompletableFuture.completedFuture(mapping);
    }
    return levels
        .get(depth - 1)
        .project(mapping)
        .thenCompose(
            finer ->
                BorderRefinement.of(
                    steps, at(depth - 1), finer, refinement, rules, intent, depth == 1))
        .thenCompose(refined -> uncoarsen(depth - 1, refined, refinement, intent));
  }
}
