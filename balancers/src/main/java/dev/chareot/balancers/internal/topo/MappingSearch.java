package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.balancers.internal.topo.bisection.RecursiveBisection;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.links.CongestionRefinement;
import dev.chareot.balancers.internal.topo.refinement.AnnealingParameters;
import dev.chareot.balancers.internal.topo.refinement.SimulatedAnnealer;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a mapping with no regard to the current one.
 *
 * <p>A grid that folds evenly onto the machine is done at once. Any other graph is coarsened, laid
 * out by recursive bisection, and annealed in a {@link MultilevelAnnealer}. Where the chares have
 * places, bisecting by place gives a rival layout: it wraps a periodic program round a torus, which
 * cuts that are made one at a time seldom do.
 */
final class MappingSearch {
  /** A draft by traffic must be this much cheaper to be followed, as places age better. */
  private static final double DOUBT = 1.1;

  private final CoarseningLevel ordered;
  private final MappingModel model;
  private final Optional<ScoredMapping> folded;
  private final boolean solved;
  private final Optional<ScoredMapping> placed;
  private final SplittableRandom random;
  private final Optional<ScoredMapping> draftByPlace;
  private final Optional<ScoredMapping> draftByTraffic;
  private @Nullable ScoredMapping packed;

  /** Makes the drafts, which are all that the least effort does. */
  MappingSearch(CoarseningLevel ordered) {
    this.ordered = ordered;
    model = ordered.model();
    random = new SplittableRandom(model.problem().seed());
    GeometricLayouts layouts = new GeometricLayouts(ordered);
    folded = layouts.folded();
    solved = layouts.foldsFlat() && folded.filter(this::isLevel).isPresent();
    placed = solved ? Optional.empty() : better(folded, layouts.bisected());
    SearchBudget quick = SearchBudget.of(Effort.FAST, model);
    draftByPlace = byPlace(quick);
    draftByTraffic = solved ? Optional.empty() : byTraffic(quick);
  }

  /** The best mapping found with an effort; empty if time ran out before there was any. */
  Optional<ScoredMapping> run(Effort effort) {
    Optional<ScoredMapping> best = better(draftByPlace, draftByTraffic);
    if (!solved && effort != Effort.FAST) {
      SearchBudget budget = SearchBudget.of(effort, model);
      best = better(best, placesLead() ? byPlace(budget) : byTraffic(budget)).map(this::relieved);
    }
    return better(folded, best.map(this::balanced));
  }

  private boolean isLevel(ScoredMapping outcome) {
    return outcome.peak() <= model.capacities().level() + ProcessorCapacities.ROUNDING;
  }

  private boolean placesLead() {
    return draftByPlace
        .filter(
            draft -> draftByTraffic.stream().allMatch(other -> draft.cost() < DOUBT * other.cost()))
        .isPresent();
  }

  private Optional<ScoredMapping> byPlace(SearchBudget budget) {
    return placed.map(
        start ->
            MultilevelAnnealer.from(
                model, start.mapping(), budget, AnnealingParameters.of(model), random));
  }

  private Optional<ScoredMapping> byTraffic(SearchBudget budget) {
    CoarseningHierarchy hierarchy = CoarseningHierarchy.of(model, new int[model.chares()], random);
    MultilevelAnnealer descent =
        new MultilevelAnnealer(hierarchy, budget, AnnealingParameters.of(model));
    MappingModel coarsest = hierarchy.at(hierarchy.top());
    List<int[]> starts =
        Stream.generate(random::split).limit(descent.rivals()).toList().parallelStream()
            .flatMap(own -> RecursiveBisection.byTraffic(coarsest, own).stream())
            .toList();
    return starts.isEmpty() ? Optional.empty() : Optional.of(descent.run(starts, random));
  }

  private ScoredMapping relieved(ScoredMapping outcome) {
    return ScoredMapping.of(model, CongestionRefinement.of(ordered, outcome.mapping()));
  }

  /** Where chares are too coarse for moves and swaps to reach the limit, packing them anew may. */
  private ScoredMapping balanced(ScoredMapping outcome) {
    if (outcome.excess() == 0 || model.problem().outOfTime()) {
      return outcome;
    }
    if (packed == null) {
      packed =
          ScoredMapping.of(
              model, ordered.up(new GreedyBalancer().balance(model.problem()).toArray()));
    }
    if (packed.excess() > 0) {
      return outcome;
    }
    IncrementalPlacement placement = new IncrementalPlacement(model, packed.mapping());
    new SimulatedAnnealer(placement, new double[model.processors()], random)
        .annealUnderCeiling(
            AnnealingParameters.of(model)
                .schedule(SearchBudget.of(Effort.FAST, model).sweeps(), true, true));
    return ScoredMapping.of(model, placement.mapping());
  }

  private static Optional<ScoredMapping> better(
      Optional<ScoredMapping> first, Optional<ScoredMapping> second) {
    return Stream.of(first, second).flatMap(Optional::stream).reduce(ScoredMapping::orBetter);
  }
}
