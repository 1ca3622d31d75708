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
import dev.chareot.balancers.internal.topo.refinement.PermutationSearch;
import dev.chareot.balancers.internal.topo.refinement.SimulatedAnnealer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Finds a mapping with no regard to the current one.
 *
 * <p>A lattice that folds evenly onto the machine needs no search. Any other graph is coarsened,
 * laid out by recursive bisection, and improved by a {@link MultilevelAnnealer}. Where the chares
 * have coordinates, bisecting by those gives a second layout. It wraps a periodic program round a
 * torus, which graph cuts that are made one at a time seldom do. A draft that leaves each chare
 * alone on its processor goes to a {@link PermutationSearch}.
 */
final class MappingSearch {
  /**
   * The draft by traffic is followed only if it is this much cheaper than the one by coordinates,
   * which stays good for longer as loads change.
   */
  private static final double COORDINATE_PREFERENCE = 1.1;

  private final CoarseningLevel renumbering;
  private final MappingModel model;
  private final Optional<ScoredMapping> folded;
  private final boolean solved;
  private final Optional<ScoredMapping> geometricStart;
  private final SplittableRandom random;
  private final Optional<ScoredMapping> draftByCoordinates;
  private final Optional<ScoredMapping> draftByTraffic;

  /**
   * Makes the quick drafts, by coordinates and by traffic. With the least effort, the better one is
   * the result.
   */
  private MappingSearch(CoarseningLevel renumbering, Effort effort, SearchBudget budget) {
    this.renumbering = renumbering;
    model = renumbering.model();
    random = new SplittableRandom(model.problem().seed());
    GeometricLayouts layouts = new GeometricLayouts(renumbering);
    folded = layouts.folded();
    solved = layouts.foldsToNeighbours() && folded.filter(this::meetsTarget).isPresent();
    geometricStart = solved ? Optional.empty() : better(folded, layouts.bisected());
    SearchBudget quick = SearchBudget.of(Effort.FAST, model);
    draftByCoordinates = byCoordinates(quick);
    // A draft that has no rival, and takes nearly as long as the search, would only repeat it.
    boolean redundant =
        effort != Effort.FAST && geometricStart.isEmpty() && budget.sweeps() < 2 * quick.sweeps();
    draftByTraffic = solved || redundant ? Optional.empty() : byTraffic(quick);
  }

  /** The best mapping found with an effort; empty if time ran out before there was any. */
  static Optional<ScoredMapping> find(MappingModel model, Effort effort) {
    return find(model, effort, SearchBudget.of(effort, model));
  }

  /** The same, with another budget for the search that follows the drafts. */
  static Optional<ScoredMapping> find(MappingModel model, Effort effort, SearchBudget budget) {
    CoarseningLevel renumbering = CoarseningLevel.renumbered(model);
    return new MappingSearch(renumbering, effort, budget)
        .run(effort, budget)
        .map(found -> found.renumbered(renumbering.down(found.mapping())));
  }

  private Optional<ScoredMapping> run(Effort effort, SearchBudget budget) {
    Optional<ScoredMapping> best = better(draftByCoordinates, draftByTraffic);
    if (!solved && effort != Effort.FAST) {
      best = improved(best, budget);
    }
    return better(folded, best.map(this::balanced));
  }

  private Optional<ScoredMapping> improved(Optional<ScoredMapping> draft, SearchBudget budget) {
    if (draft.isPresent() && PermutationSearch.suits(model, draft.get().mapping())) {
      // This is at or next to the optimum, and is not given up for a less busy link.
      return bySwaps(draft.get().mapping(), budget)
          .map(found -> withCongestionRefined(found).orBetter(found));
    }
    return better(draft, coordinatesLead() ? byCoordinates(budget) : byTraffic(budget))
        .map(this::withCongestionRefined);
  }

  private Optional<ScoredMapping> bySwaps(int[] permutation, SearchBudget budget) {
    int sweeps = budget.sweepsOverPairs(model);
    return ParallelTasks.map(
            model.problem().threads(),
            randoms(budget.starts()),
            own -> PermutationSearch.improve(model, permutation, sweeps, own))
        .stream()
        .map(mapping -> ScoredMapping.of(model, mapping))
        .reduce(ScoredMapping::orBetter);
  }

  private List<SplittableRandom> randoms(int count) {
    List<SplittableRandom> randoms = new ArrayList<>();
    while (randoms.size() < count) {
      randoms.add(random.split());
    }
    return randoms;
  }

  private boolean meetsTarget(ScoredMapping scored) {
    return scored.peak() <= model.capacities().target() + ProcessorCapacities.ROUNDING;
  }

  private boolean coordinatesLead() {
    return draftByCoordinates
        .filter(
            draft ->
                draftByTraffic.stream()
                    .allMatch(other -> draft.cost() < COORDINATE_PREFERENCE * other.cost()))
        .isPresent();
  }

  private Optional<ScoredMapping> byCoordinates(SearchBudget budget) {
    return geometricStart.map(
        start ->
            MultilevelAnnealer.from(
                model, start.mapping(), budget, AnnealingParameters.of(model), random));
  }

  private Optional<ScoredMapping> byTraffic(SearchBudget budget) {
    CoarseningHierarchy hierarchy = CoarseningHierarchy.of(model, new int[model.chares()], random);
    MultilevelAnnealer annealer =
        new MultilevelAnnealer(hierarchy, budget, AnnealingParameters.of(model));
    MappingModel coarsest = hierarchy.at(hierarchy.top());
    List<int[]> starts = new ArrayList<>();
    for (Optional<int[]> start :
        ParallelTasks.map(
            model.problem().threads(),
            randoms(annealer.candidates()),
            own -> RecursiveBisection.byTraffic(coarsest, own))) {
      if (start.isPresent()) {
        starts.add(start.get());
      }
    }
    return starts.isEmpty() ? Optional.empty() : Optional.of(annealer.run(starts, random));
  }

  private ScoredMapping withCongestionRefined(ScoredMapping scored) {
    return ScoredMapping.of(model, CongestionRefinement.of(renumbering, scored.mapping()));
  }

  /**
   * Replaces a mapping that is over the ceiling by an annealed greedy packing, if that is under it.
   * Moves and swaps may fail to reach the limit where chares are coarse.
   */
  private ScoredMapping balanced(ScoredMapping scored) {
    if (scored.excess() == 0 || model.problem().outOfTime()) {
      return scored;
    }
    ScoredMapping packed =
        ScoredMapping.of(
            model, renumbering.up(new GreedyBalancer().balance(model.problem()).toArray()));
    if (packed.excess() > 0) {
      return scored;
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
