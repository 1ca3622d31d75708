package dev.chareot.balancers.internal.topo.coarsening;

import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * One step of coarsening: a model whose chares are clusters of a finer model's.
 *
 * @param clusterOf for each chare of the finer model, its cluster
 */
public record CoarseningLevel(MappingModel model, int[] clusterOf) {
  private static final double LEAST_SHRINKAGE = 0.8;
  private static final double LEAST_EDGE_SHRINKAGE = 0.85;

  /** The same chares, numbered so that neighbours lie close together in memory. */
  public static CoarseningLevel renumbered(MappingModel model) {
    int[] order = model.traffic().starGraph().breadthFirst(0);
    int[] numbers = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      numbers[order[rank]] = rank;
    }
    return new CoarseningLevel(model.contract(numbers, numbers.length), numbers);
  }

  /**
   * A coarser model, unless it would be hardly smaller.
   *
   * @param labels only chares with the same label merge, and pinned ones never do
   */
  public static Optional<CoarseningLevel> above(
      MappingModel fine, int[] labels, double maxLoad, SplittableRandom random) {
    int[] allowed = new int[labels.length];
    Arrays.setAll(
        allowed, chare -> fine.isPinned(chare) ? HeavyEdgeClustering.NEVER_MERGED : labels[chare]);
    HeavyEdgeClustering clusters =
        new HeavyEdgeClustering(fine.traffic().starGraph(), fine.loads(), allowed, maxLoad, random);
    if (clusters.count() > LEAST_SHRINKAGE * fine.chares()) {
      return Optional.empty();
    }
    int[] clusterOf = clusters.clusterOf();
    MappingModel coarse = fine.contract(clusterOf, clusters.count());
    // Where clusters keep nearly all of their edges, as among hubs, they reveal no layout.
    return coarse.traffic().starGraph().arcs()
            > LEAST_EDGE_SHRINKAGE * fine.traffic().starGraph().arcs()
        ? Optional.empty()
        : Optional.of(new CoarseningLevel(coarse, clusterOf));
  }

  /** Gives each chare of the finer model the value of its cluster. */
  public int[] down(int[] ofClusters) {
    return Arrays.stream(clusterOf).map(cluster -> ofClusters[cluster]).toArray();
  }

  /** Gives each cluster the value of one of its chares. */
  public int[] up(int[] ofChares) {
    int[] ofClusters = new int[model.chares()];
    for (int chare = 0; chare < ofChares.length; chare++) {
      ofClusters[clusterOf[chare]] = ofChares[chare];
    }
    return ofClusters;
  }
}
