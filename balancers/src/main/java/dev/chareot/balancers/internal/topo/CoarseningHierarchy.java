package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** A model and ever coarser forms of it. Depth 0 is the model itself. */
record CoarseningHierarchy(MappingModel finest, List<CoarseningLevel> levels) {
  /** Coarsening aims at this many clusters a processor; with fewer, balance hides the layout. */
  private static final double CLUSTERS_PER_PROCESSOR = 8;

  /**
   * Clusters form along the star graph, which only approximates multicasts, so a model that has any
   * is coarsened less.
   */
  private static final double CLUSTERS_WITH_NETS = 32;

  /** Fewer clusters would blur the narrow places where a graph is best cut. */
  private static final double LEAST_CLUSTERS = 400;

  /** The most load in a cluster, as a multiple of the mean cluster's in the coarsest model. */
  private static final double MAX_CLUSTER_LOAD = 2.5;

  /** Coarsens as far as is useful, merging only chares that have the same label. */
  static CoarseningHierarchy of(MappingModel finest, int[] labels, SplittableRandom random) {
    List<CoarseningLevel> levels = new ArrayList<>();
    MappingModel model = finest;
    int[] ofClusters = labels;
    double each = finest.traffic().nets().size() > 0 ? CLUSTERS_WITH_NETS : CLUSTERS_PER_PROCESSOR;
    double enough = Math.max(LEAST_CLUSTERS, each * finest.processors());
    double maxLoad = MAX_CLUSTER_LOAD * finest.processors() / enough;
    while (model.chares() > enough && !model.problem().outOfTime()) {
      Optional<CoarseningLevel> above = CoarseningLevel.above(model, ofClusters, maxLoad, random);
      if (above.isEmpty()) {
        break;
      }
      levels.add(above.get());
      ofClusters = above.get().up(ofClusters);
      model = above.get().model();
    }
    return new CoarseningHierarchy(finest, levels);
  }

  /** The depth of the coarsest model. */
  int top() {
    return levels.size();
  }

  MappingModel at(int depth) {
    return depth == 0 ? finest : levels.get(depth - 1).model();
  }

  /** Restricts a mapping of the finest model, which must split no cluster, to the coarsest. */
  int[] toTop(int[] mapping) {
    int[] coarse = mapping;
    for (CoarseningLevel coarser : levels) {
      coarse = coarser.up(coarse);
    }
    return coarse;
  }

  /** Projects a mapping at a depth onto the next finer model. */
  int[] below(int depth, int[] mapping) {
    return levels.get(depth - 1).down(mapping);
  }
}
