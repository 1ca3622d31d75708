package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.balancers.internal.topo.bisection.RecursiveBisection;
import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Placement;
import dev.chareot.balancers.internal.topo.refinement.Annealer;
import dev.chareot.balancers.internal.topo.refinement.Leveller;
import dev.chareot.balancers.internal.topo.refinement.MigrationCharge;
import dev.chareot.balancers.internal.topo.refinement.Schedule;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One run of {@link TopoBalancer}. */
final class Search {
  /** A chare leaves home only to save this many times the mean chare's traffic. */
  private static final double MIGRATION_CHARGE = 1;

  /** A mapping that costs this many times as much as a draft is not worth mending. */
  private static final double HOPELESS = 1.5;

  /** A mapping that mending improves by more than this was never optimized. */
  private static final double EASY_SAVING = 0.15;

  /** A mended mapping may cost this many times as much as a draft, which would move every chare. */
  private static final double LOYALTY = 1.05;

  /** On one node traffic only breaks ties, so it takes a much better draft to move every chare. */
  private static final double LOYALTY_ON_ONE_NODE = 1.3;

  private final Model model;
  private final Budget budget;
  private final SplittableRandom random;
  private final Outcome current;

  Search(Model model) {
    this.model = model;
    budget = Budget.of(model.problem().effort(), model.chares());
    random = new SplittableRandom(model.problem().seed());
    current = Outcome.of(new Placement(model, model.problem().current()));
  }

  Mapping run() {
    Outcome best = draft().map(this::mendOrReplace).orElse(current);
    return best.isWorthReplacing(current, model) ? best.mapping() : current.mapping();
  }

  /** A quick new mapping, as a yardstick for the current one; empty if time ran out. */
  private Optional<Outcome> draft() {
    return Stream.of(
            RecursiveBisection.byCoordinates(model), RecursiveBisection.byTraffic(model, 1, random))
        .flatMap(Optional::stream)
        .map(this::polish)
        .reduce((first, second) -> first.orBetter(second, model));
  }

  private Outcome mendOrReplace(Outcome draft) {
    if (current.cost() > HOPELESS * draft.cost() && draft.excess(model) == 0) {
      return improve(draft);
    }
    double charge = MIGRATION_CHARGE * current.cost() / model.chares();
    Outcome mended = refine(current.mapping(), Schedule.downhill(budget.polishSweeps()), charge);
    double loyalty = model.problem().machine().nodes() == 1 ? LOYALTY_ON_ONE_NODE : LOYALTY;
    boolean goodEnough =
        mended.excess(model) <= draft.excess(model) + Model.ROUNDING
            && mended.cost() >= (1 - EASY_SAVING) * current.cost()
            && mended.cost() <= loyalty * draft.cost();
    boolean settle = goodEnough && model.problem().effort() != Effort.BEST;
    return balanced(settle ? mended : improve(mended.orBetter(draft, model)));
  }

  private Outcome improve(Outcome start) {
    Outcome best = start;
    for (int i = 0; i < budget.starts(); i++) {
      Optional<Mapping> mapping = RecursiveBisection.byTraffic(model, budget.tries(), random);
      if (mapping.isPresent()) {
        best = best.orBetter(polish(mapping.get()), model);
      }
    }
    return best.orBetter(refine(best.mapping(), Schedule.thorough(budget.sweeps()), 0), model);
  }

  /** Where chares are too coarse for moves and swaps to reach the limit, packing them anew may. */
  private Outcome balanced(Outcome outcome) {
    if (outcome.excess(model) == 0 || model.problem().outOfTime()) {
      return outcome;
    }
    Outcome packed =
        Outcome.of(new Placement(model, new GreedyBalancer().balance(model.problem())));
    if (packed.excess(model) > 0) {
      return outcome;
    }
    return refine(packed.mapping(), Schedule.thorough(budget.sweeps()), 0);
  }

  private Outcome polish(Mapping mapping) {
    return refine(mapping, Schedule.polishing(budget.polishSweeps()), 0);
  }

  private Outcome refine(Mapping mapping, Schedule schedule, double chargePerChare) {
    Placement placement = new Placement(model, mapping);
    MigrationCharge charge = new MigrationCharge(current.mapping(), chargePerChare);
    new Leveller(placement, charge).enforceCeiling();
    new Annealer(placement, charge, random).anneal(schedule);
    new Leveller(placement, charge).level();
    return Outcome.of(placement);
  }
}
