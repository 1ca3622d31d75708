package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Placement;
import dev.chareot.balancers.internal.topo.refinement.Annealer;
import dev.chareot.balancers.internal.topo.refinement.Leveller;
import dev.chareot.balancers.internal.topo.refinement.Schedule;
import dev.chareot.balancers.internal.topo.refinement.Temper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Anneals rival mappings from the top of a hierarchy down, on all cores. After each level the worse
 * half drop out, so the many cheap coarse runs choose the layout that the few fine ones finish.
 */
final class Descent {
  /** The finest level gets as much work as this many of the others. */
  private static final double FINEST_SHARE = 1.5;

  /** Annealing many times longer than the finest level's gains nothing. */
  private static final int MAX_SWEEPS_RATIO = 4;

  private static final int FINALISTS = 2;

  private record Rival(int[] mapping, double[] prices, SplittableRandom random, double cost) {}

  private final Hierarchy hierarchy;
  private final Budget budget;
  private final Temper temper;

  Descent(Hierarchy hierarchy, Budget budget, Temper temper) {
    this.hierarchy = hierarchy;
    this.budget = budget;
    this.temper = temper;
  }

  /** Anneals a mapping of a model, with its clusters kept within processors. */
  static Outcome from(
      Model model, int[] mapping, Budget budget, Temper temper, SplittableRandom random) {
    Hierarchy hierarchy = Hierarchy.of(model, mapping, random);
    int rivals = Math.min(FINALISTS, budget.starts());
    return new Descent(hierarchy, budget, temper)
        .run(Collections.nCopies(rivals, hierarchy.toTop(mapping)), random);
  }

  /** How many rivals the top has work for. */
  int rivals() {
    return (int)
        Math.min(budget.starts(), (long) FINALISTS << Math.min(hierarchy.top(), Integer.SIZE));
  }

  /** The best that comes of some mappings of the coarsest model. */
  Outcome run(List<int[]> starts, SplittableRandom random) {
    Model finest = hierarchy.finest();
    List<Rival> rivals = new ArrayList<>();
    for (int[] start : starts) {
      rivals.add(new Rival(start, new double[finest.processors()], random.split(), 0));
    }
    for (int depth = hierarchy.top(); depth > 0; depth--) {
      rivals = survivors(rivals, depth, schedule(depth, rivals.size()));
    }
    Schedule last = schedule(0, rivals.size());
    return rivals.parallelStream()
        .map(rival -> finish(anneal(rival, finest, last)))
        .reduce(Outcome::orBetter)
        .orElseThrow();
  }

  private List<Rival> survivors(List<Rival> rivals, int depth, Schedule schedule) {
    return rivals.parallelStream()
        .map(rival -> anneal(rival, hierarchy.at(depth), schedule))
        .sorted(Comparator.comparingDouble(Rival::cost))
        .limit(Math.max(FINALISTS, rivals.size() / 2))
        .map(r -> new Rival(hierarchy.below(depth, r.mapping), r.prices, r.random, r.cost))
        .toList();
  }

  private Schedule schedule(int depth, int rivals) {
    double share = (depth == 0 ? FINEST_SHARE : 1) / (hierarchy.top() + FINEST_SHARE);
    double shrinkage = (double) hierarchy.finest().chares() / hierarchy.at(depth).chares();
    double sweeps = budget.sweeps() * Math.min(MAX_SWEEPS_RATIO, share * shrinkage / rivals);
    return temper.schedule((int) Math.ceil(sweeps), depth == hierarchy.top(), depth == 0);
  }

  private static Rival anneal(Rival rival, Model model, Schedule schedule) {
    Placement placement = new Placement(model, rival.mapping);
    new Annealer(placement, rival.prices, rival.random).anneal(schedule);
    return new Rival(placement.mapping(), rival.prices, rival.random, placement.cost());
  }

  /** A new placement is rid of the rounding that millions of moves have left in the loads. */
  private Outcome finish(Rival rival) {
    Placement placement = new Placement(hierarchy.finest(), rival.mapping);
    new Leveller(placement).level();
    return Outcome.of(placement);
  }
}
