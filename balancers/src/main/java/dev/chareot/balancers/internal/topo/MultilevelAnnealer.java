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
 * Anneals rival mappings from the top of a hierarchy down, on all cores. After each level the worse
 * half drop out, so the many cheap coarse runs choose the layout that the few fine ones finish.
 */
final class MultilevelAnnealer {
  /** The finest level gets as much work as this many of the others. */
  private static final double FINEST_SHARE = 1.5;

  /** Annealing many times longer than the finest level's gains nothing. */
  private static final int MAX_SWEEPS_RATIO = 4;

  private static final int FINALISTS = 2;

  private record Rival(int[] mapping, double[] prices, SplittableRandom random, double cost) {}

  private final CoarseningHierarchy hierarchy;
  private final SearchBudget budget;
  private final AnnealingParameters temper;

  MultilevelAnnealer(
      CoarseningHierarchy hierarchy, SearchBudget budget, AnnealingParameters temper) {
    this.hierarchy = hierarchy;
    this.budget = budget;
    this.temper = temper;
  }

  /** Anneals a mapping of a model, with its clusters kept within processors. */
  static ScoredMapping from(
      MappingModel model,
      int[] mapping,
      SearchBudget budget,
      AnnealingParameters temper,
      SplittableRandom random) {
    CoarseningHierarchy hierarchy = CoarseningHierarchy.of(model, mapping, random);
    int rivals = Math.min(FINALISTS, budget.starts());
    return new MultilevelAnnealer(hierarchy, budget, temper)
        .run(Collections.nCopies(rivals, hierarchy.toTop(mapping)), random);
  }

  /** How many rivals the top has work for. */
  int rivals() {
    return (int)
        Math.min(budget.starts(), (long) FINALISTS << Math.min(hierarchy.top(), Integer.SIZE));
  }

  /** The best that comes of some mappings of the coarsest model. */
  ScoredMapping run(List<int[]> starts, SplittableRandom random) {
    MappingModel finest = hierarchy.finest();
    List<Rival> rivals = new ArrayList<>();
    for (int[] start : starts) {
      rivals.add(new Rival(start, new double[finest.processors()], random.split(), 0));
    }
    for (int depth = hierarchy.top(); depth > 0; depth--) {
      rivals = survivors(rivals, depth, schedule(depth, rivals.size()));
    }
    CoolingSchedule last = schedule(0, rivals.size());
    return rivals.parallelStream()
        .map(rival -> finish(anneal(rival, finest, last)))
        .reduce(ScoredMapping::orBetter)
        .orElseThrow();
  }

  private List<Rival> survivors(List<Rival> rivals, int depth, CoolingSchedule schedule) {
    return rivals.parallelStream()
        .map(rival -> anneal(rival, hierarchy.at(depth), schedule))
        .sorted(Comparator.comparingDouble(Rival::cost))
        .limit(Math.max(FINALISTS, rivals.size() / 2))
        .map(r -> new Rival(hierarchy.below(depth, r.mapping), r.prices, r.random, r.cost))
        .toList();
  }

  private CoolingSchedule schedule(int depth, int rivals) {
    double share = (depth == 0 ? FINEST_SHARE : 1) / (hierarchy.top() + FINEST_SHARE);
    double shrinkage = (double) hierarchy.finest().chares() / hierarchy.at(depth).chares();
    double sweeps = budget.sweeps() * Math.min(MAX_SWEEPS_RATIO, share * shrinkage / rivals);
    return temper.schedule((int) Math.ceil(sweeps), depth == hierarchy.top(), depth == 0);
  }

  private static Rival anneal(Rival rival, MappingModel model, CoolingSchedule schedule) {
    IncrementalPlacement placement = new IncrementalPlacement(model, rival.mapping);
    new SimulatedAnnealer(placement, rival.prices, rival.random).anneal(schedule);
    return new Rival(placement.mapping(), rival.prices, rival.random, placement.cost());
  }

  /** A new placement is rid of the rounding that millions of moves have left in the loads. */
  private ScoredMapping finish(Rival rival) {
    IncrementalPlacement placement = new IncrementalPlacement(hierarchy.finest(), rival.mapping);
    new BalanceRepair(placement).level();
    return ScoredMapping.of(placement);
  }
}
