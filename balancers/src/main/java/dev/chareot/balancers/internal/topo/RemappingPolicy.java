package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.refinement.AnnealingParameters;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Decides whether to keep the current mapping, refine it or replace it.
 *
 * <p>A strategy has no memory, so it makes a quick draft of a new mapping to tell whether the
 * current one is good or merely a local minimum. Every move is charged its bytes, spread over the
 * steps that the new mapping is expected to last.
 */
final class RemappingPolicy {
  /**
   * During refinement, a chare migrates only if that saves this multiple of the mean chare's cost.
   */
  private static final double MIGRATION_PENALTY_FACTOR = 1.5;

  /** A mapping that costs this many times as much as a draft is not worth refining. */
  private static final double REPLACE_RATIO = 1.5;

  /**
   * A mapping is kept while it costs at most this many times as much as a draft, since the draft
   * would move every chare.
   */
  private static final double KEEP_RATIO = 1.05;

  /** A new mapping must be this much cheaper than the refined one, whatever the chares' sizes. */
  private static final double REPLACEMENT_MARGIN = 1.1;

  /** On one node traffic only breaks ties, so it takes a much better draft to move every chare. */
  private static final double KEEP_RATIO_ON_ONE_NODE = 1.3;

  /** A smaller saving of traffic does not repay the pause. */
  private static final double LEAST_SAVING = 0.05;

  /** In an unbalanced mapping, a smaller change of the peak is noise and does not decide. */
  private static final double LEAST_PEAK_FALL = 0.01;

  private final MappingModel model;
  private final MappingSearch search;
  private final Effort effort;
  private final ScoredMapping current;

  /** What moving each chare costs in each step until the horizon. */
  private final double[] migrationCosts;

  RemappingPolicy(CoarseningLevel renumbering, MappingSearch search, double horizonSteps) {
    this.search = search;
    model = renumbering.model();
    effort = model.problem().effort();
    current = ScoredMapping.of(model, model.attributes().homes());
    double hop = Math.min(1, model.distances().between(0, model.processors() - 1));
    double perByte = hop / model.traffic().bytesPerUnit() / horizonSteps;
    migrationCosts = new double[model.chares()];
    for (int chare = 0; chare < migrationCosts.length; chare++) {
      migrationCosts[renumbering.clusterOf()[chare]] =
          perByte * model.problem().graph().sizeBytes(chare);
    }
  }

  /** A mapping that is worth moving to; empty if the current one should stay. */
  Optional<int[]> improvement() {
    return search
        .run(Effort.FAST)
        .map(this::choose)
        .filter(this::isWorthMovingTo)
        .map(ScoredMapping::mapping);
  }

  private ScoredMapping choose(ScoredMapping draft) {
    if (isWellBalanced(current) && isCompetitiveWith(draft, current)) {
      return current;
    }
    if (current.cost() > REPLACE_RATIO * withMigrationCosts(draft).cost() && draft.excess() == 0) {
      return fresh(draft);
    }
    ScoredMapping refined = refine();
    if (isCompetitiveWith(draft, refined)) {
      return refined;
    }
    ScoredMapping fresh = fresh(draft);
    if (!fresh.tiesOnExcess(refined)) {
      return refined.orBetter(fresh);
    }
    return REPLACEMENT_MARGIN * withMigrationCosts(fresh).penalizedCost()
            < withMigrationCosts(refined).penalizedCost()
        ? fresh
        : refined;
  }

  private ScoredMapping fresh(ScoredMapping draft) {
    return effort == Effort.FAST ? draft : search.run(effort).orElse(draft).orBetter(draft);
  }

  private ScoredMapping refine() {
    double basePenalty = MIGRATION_PENALTY_FACTOR * current.cost() / model.chares();
    MappingModel penalized =
        model.withMigrationPenalties(
            Arrays.stream(migrationCosts)
                .map(migrationCost -> migrationCost + basePenalty)
                .toArray());
    SplittableRandom random = new SplittableRandom(model.problem().seed());
    return ScoredMapping.of(
        model,
        MultilevelAnnealer.from(
                penalized,
                current.mapping(),
                SearchBudget.of(effort, model).forRefinement(model),
                AnnealingParameters.REMAPPING,
                random)
            .mapping());
  }

  private boolean isCompetitiveWith(ScoredMapping draft, ScoredMapping scored) {
    double keepRatio = model.shape().machine().nodes() == 1 ? KEEP_RATIO_ON_ONE_NODE : KEEP_RATIO;
    return effort != Effort.BEST
        && scored.excess() <= draft.excess() + ProcessorCapacities.ROUNDING
        && scored.cost() <= keepRatio * draft.cost();
  }

  /** Whether the peak has not used up more than half of the headroom. */
  private boolean isWellBalanced(ScoredMapping scored) {
    ProcessorCapacities capacities = model.capacities();
    return scored.peak()
        <= (capacities.target() + capacities.ceiling()) / 2 + ProcessorCapacities.ROUNDING;
  }

  private boolean isWorthMovingTo(ScoredMapping next) {
    double fall = current.peak() - next.peak();
    if ((current.excess() == 0) != (next.excess() == 0)) {
      return next.excess() == 0;
    }
    if (!isWellBalanced(current) && Math.abs(fall) > LEAST_PEAK_FALL) {
      return fall > 0;
    }
    return withMigrationCosts(next).penalizedCost() < (1 - LEAST_SAVING) * current.penalizedCost();
  }

  private ScoredMapping withMigrationCosts(ScoredMapping scored) {
    return scored.plusCost(
        IntStream.range(0, migrationCosts.length)
            .filter(chare -> scored.mapping()[chare] != current.mapping()[chare])
            .mapToDouble(chare -> migrationCosts[chare])
            .sum());
  }
}
