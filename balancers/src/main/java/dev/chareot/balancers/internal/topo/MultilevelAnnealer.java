package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.refinement.AnnealingParameters;
import dev.chareot.balancers.internal.topo.refinement.BalanceRepair;
import dev.chareot.balancers.internal.topo.refinement.CoolingSchedule;
import dev.chareot.balancers.internal.topo.refinement.SimulatedAnnealer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Anneals candidate mappings in parallel, from the coarsest level of a hierarchy to the finest.
 * After each level the worse half drop out, so many cheap coarse runs choose the layout that a few
 * fine ones finish.
 */
final class MultilevelAnnealer {
  /** The finest level gets as much work as this many of the others. */
  private static final double FINEST_SHARE = 1.5;

  /** Annealing many times longer than the finest level's gains nothing. */
  private static final int MAX_SWEEPS_RATIO = 4;

  private static final int FINALISTS = 2;

  private record Candidate(int[] mapping, double[] prices, SplittableRandom random, double cost) {}

  private final CoarseningHierarchy hierarchy;
  private final SearchBudget budget;
  private final AnnealingParameters parameters;

  MultilevelAnnealer(
      CoarseningHierarchy hierarchy, SearchBudget budget, AnnealingParameters parameters) {
    this.hierarchy = hierarchy;
    this.budget = budget;
    this.parameters = parameters;
  }

  /** Anneals a mapping of a model, with its clusters kept within processors. */
  static ScoredMapping from(
      MappingModel model,
      int[] mapping,
      SearchBudget budget,
      AnnealingParameters parameters,
      SplittableRandom random) {
    CoarseningHierarchy hierarchy = CoarseningHierarchy.of(model, mapping, random);
    int candidates = Math.min(FINALISTS, budget.starts());
    return new MultilevelAnnealer(hierarchy, budget, parameters)
        .run(Collections.nCopies(candidates, hierarchy.toTop(mapping)), random);
  }

  /**
   * The number of candidates to start with: few enough that halving at each level leaves the
   * finalists.
   */
  int candidates() {
    return (int)
        Math.min(budget.starts(), (long) FINALISTS << Math.min(hierarchy.top(), Integer.SIZE));
  }

  /** Anneals some mappings of the coarsest model down to the finest, and returns the best. */
  ScoredMapping run(List<int[]> starts, SplittableRandom random) {
    MappingModel finest = hierarchy.finest();
    List<Candidate> candidates = new ArrayList<>();
    for (int[] start : starts) {
      candidates.add(new Candidate(start, new double[finest.processors()], random.split(), 0));
    }
    for (int depth = hierarchy.top(); depth > 0; depth--) {
      candidates = survivors(candidates, depth, schedule(depth, candidates.size()));
    }
    CoolingSchedule last = schedule(0, candidates.size());
    List<ScoredMapping> finished =
        ParallelTasks.map(
            finest.problem().threads(),
            candidates,
            candidate -> finish(anneal(candidate, finest, last)));
    ScoredMapping best = finished.get(0);
    for (ScoredMapping other : finished) {
      best = best.orBetter(other);
    }
    return best;
  }

  private List<Candidate> survivors(
      List<Candidate> candidates, int depth, CoolingSchedule schedule) {
    MappingModel model = hierarchy.at(depth);
    return ParallelTasks.map(
            model.problem().threads(), candidates, candidate -> anneal(candidate, model, schedule))
        .stream()
        .sorted(Comparator.comparingDouble(Candidate::cost))
        .limit(Math.max(FINALISTS, candidates.size() / 2))
        .map(r -> new Candidate(hierarchy.below(depth, r.mapping), r.prices, r.random, r.cost))
        .toList();
  }

  private CoolingSchedule schedule(int depth, int candidates) {
    double share = (depth == 0 ? FINEST_SHARE : 1) / (hierarchy.top() + FINEST_SHARE);
    double shrinkage = (double) hierarchy.finest().chares() / hierarchy.at(depth).chares();
    double sweeps = budget.sweeps() * Math.min(MAX_SWEEPS_RATIO, share * shrinkage / candidates);
    return parameters.schedule((int) Math.ceil(sweeps), depth == hierarchy.top(), depth == 0);
  }

  private static Candidate anneal(
      Candidate candidate, MappingModel model, CoolingSchedule schedule) {
    IncrementalPlacement placement = new IncrementalPlacement(model, candidate.mapping);
    new SimulatedAnnealer(placement, candidate.prices, candidate.random).anneal(schedule);
    return new Candidate(placement.mapping(), candidate.prices, candidate.random, placement.cost());
  }

  /**
   * Repairs the balance. It starts from a new placement, which is free of the rounding errors that
   * millions of moves have left in the loads.
   */
  private ScoredMapping finish(Candidate candidate) {
    IncrementalPlacement placement =
        new IncrementalPlacement(hierarchy.finest(), candidate.mapping);
    new BalanceRepair(placement).lowerToTarget();
    return ScoredMapping.of(placement);
  }
}
