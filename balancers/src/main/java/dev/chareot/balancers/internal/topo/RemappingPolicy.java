package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.refinement.AnnealingParameters;
import java.util.SplittableRandom;

/**
 * Decides whether to keep the current mapping, refine it or replace it.
 *
 * <p>Every effort starts with an {@link IncrementalRemapping}. Above the least, a new mapping is
 * then searched for as a yardstick, and the held one is refined for as long as that pays. The
 * yardstick depends on the loads and the seed alone, and the last refinement is one that was turned
 * down, so a second call with the same loads moves nothing.
 *
 * <p>Multicasts settle only in a long annealing, which refinement cannot make up for. So a mapping
 * that loses to the yardstick is also held against a full search. If that would replace it, its
 * refinement must come close to be taken instead.
 */
final class RemappingPolicy {
  /** A smaller saving of traffic, beyond the migrations' bytes, does not repay the pause. */
  private static final double KEEP_RATIO = 1.03;

  /** A new mapping moves nearly every chare, so it must save more, whatever the chares' sizes. */
  static final double REPLACE_RATIO = 1.08;

  /** A mapping that costs this many times as much as a new one is not worth refining. */
  private static final double HOPELESS_RATIO = 1.5;

  /** On one node traffic only breaks ties, so each of those ratios is this many times as high. */
  private static final double MARGIN_ON_ONE_NODE = 1.2;

  private final MappingModel model;
  private final MappingRepair repair;
  private final Effort effort;

  RemappingPolicy(MappingModel model, double horizonSteps) {
    this.model = model;
    repair = new MappingRepair(model, horizonSteps);
    effort = model.problem().effort();
  }

  /** The mapping to go on with, which may be the current one. */
  ScoredMapping decide() {
    IncrementalRemapping remapping = new IncrementalRemapping(model, repair);
    ScoredMapping quick = remapping.run();
    // The search knows only the forecast, and would undo a mapping that serves other patterns.
    if (effort == Effort.FAST || remapping.meetsPatterns(quick)) {
      return quick;
    }

    boolean mostlyMoved = 2 * quick.migrationsFrom(model.attributes().homes()) > model.chares();
    SearchBudget budget =
        mostlyMoved ? SearchBudget.of(effort, model) : SearchBudget.forRemapping(effort, model);
    ScoredMapping fresh = MappingSearch.find(model, effort, budget).orElse(quick);
    if (mostlyMoved && quick.orBetter(fresh).equals(fresh)) {
      return fresh;
    }
    ScoredMapping held = quick;
    while (!holds(held, fresh, KEEP_RATIO) && holds(held, fresh, HOPELESS_RATIO)) {
      ScoredMapping refined = refine(held);
      if (!repair.isWellBalanced(refined.peak()) || holds(held, refined, KEEP_RATIO)) {
        break;
      }
      held = refined;
    }
    if (model.traffic().nets().size() == 0 || model.shape().isOneNode()) {
      return holds(held, fresh, REPLACE_RATIO) ? held : fresh;
    }
    double currentCost = ScoredMapping.of(model, model.attributes().homes()).cost();
    ScoredMapping unrefined = quick.plusCost(Math.max(0, currentCost - quick.cost()));
    SearchBudget full = SearchBudget.of(Effort.NORMAL, model);
    if (fresh.cost() < unrefined.cost() && budget.sweeps() < full.sweeps()) {
      fresh = fresh.orBetter(MappingSearch.find(model, effort, full).orElse(fresh));
    }
    return holds(unrefined, fresh, REPLACE_RATIO) || holds(held, fresh, KEEP_RATIO) ? held : fresh;
  }

  /** Whether a mapping, were it in use, would cost at most a ratio times as much as leaving it. */
  private boolean holds(ScoredMapping held, ScoredMapping other, double ratio) {
    if (!held.tiesOnExcess(other)) {
      return held.excess() < other.excess();
    }
    double margin = model.shape().isOneNode() ? MARGIN_ON_ONE_NODE : 1;
    double migrationCost = repair.migrationCost(held.mapping(), other.mapping());
    double heldCost = repair.isWellBalanced(held.peak()) ? held.cost() : held.penalizedCost();
    return heldCost <= margin * ratio * other.plusCost(migrationCost).penalizedCost();
  }

  private ScoredMapping refine(ScoredMapping start) {
    ScoredMapping refined =
        MultilevelAnnealer.from(
            repair.withMigrationPenalties(start, MappingRepair.LEAST_PENALTY_FACTOR),
            start.mapping(),
            SearchBudget.forRemapping(effort, model).forRefinement(model),
            AnnealingParameters.forRemapping(model),
            new SplittableRandom(model.problem().seed()));
    return ScoredMapping.of(model, refined.mapping());
  }
}
