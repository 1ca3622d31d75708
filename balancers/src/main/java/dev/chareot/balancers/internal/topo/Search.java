package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.internal.classic.GreedyBalancer;
import dev.chareot.balancers.internal.topo.bisection.RecursiveBisection;
import dev.chareot.balancers.internal.topo.coarsening.Level;
import dev.chareot.balancers.internal.topo.cost.Capacities;
import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Placement;
import dev.chareot.balancers.internal.topo.links.LinkRelief;
import dev.chareot.balancers.internal.topo.refinement.Annealer;
import dev.chareot.balancers.internal.topo.refinement.Temper;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a mapping with no regard to the current one.
 *
 * <p>A grid that folds evenly onto the machine is done at once. Any other graph is coarsened, laid
 * out by recursive bisection, and annealed in a {@link Descent}. Where the chares have places,
 * bisecting by place gives a rival layout: it wraps a periodic program round a torus, which cuts
 * that are made one at a time seldom do.
 */
final class Search {
  /** A draft by traffic must be this much cheaper to be followed, as places age better. */
  private static final double DOUBT = 1.1;

  private final Level ordered;
  private final Model model;
  private final Optional<Outcome> folded;
  private final boolean solved;
  private final Optional<Outcome> placed;
  private final SplittableRandom random;
  private final Optional<Outcome> draftByPlace;
  private final Optional<Outcome> draftByTraffic;
  private @Nullable Outcome packed;

  /** Makes the drafts, which are all that the least effort does. */
  Search(Level ordered) {
    this.ordered = ordered;
    model = ordered.model();
    random = new SplittableRandom(model.problem().seed());
    Layouts layouts = new Layouts(ordered);
    folded = layouts.folded();
    solved = layouts.foldsFlat() && folded.filter(this::isLevel).isPresent();
    placed = solved ? Optional.empty() : better(folded, layouts.bisected());
    Budget quick = Budget.of(Effort.FAST, model);
    draftByPlace = byPlace(quick);
    draftByTraffic = solved ? Optional.empty() : byTraffic(quick);
  }

  /** The best mapping found with an effort; empty if time ran out before there was any. */
  Optional<Outcome> run(Effort effort) {
    Optional<Outcome> best = better(draftByPlace, draftByTraffic);
    if (!solved && effort != Effort.FAST) {
      Budget budget = Budget.of(effort, model);
      best = better(best, placesLead() ? byPlace(budget) : byTraffic(budget)).map(this::relieved);
    }
    return better(folded, best.map(this::balanced));
  }

  private boolean isLevel(Outcome outcome) {
    return outcome.peak() <= model.capacities().level() + Capacities.ROUNDING;
  }

  private boolean placesLead() {
    return draftByPlace
        .filter(
            draft -> draftByTraffic.stream().allMatch(other -> draft.cost() < DOUBT * other.cost()))
        .isPresent();
  }

  private Optional<Outcome> byPlace(Budget budget) {
    return placed.map(
        start -> Descent.from(model, start.mapping(), budget, Temper.of(model), random));
  }

  private Optional<Outcome> byTraffic(Budget budget) {
    Hierarchy hierarchy = Hierarchy.of(model, new int[model.chares()], random);
    Descent descent = new Descent(hierarchy, budget, Temper.of(model));
    Model coarsest = hierarchy.at(hierarchy.top());
    List<int[]> starts =
        Stream.generate(random::split).limit(descent.rivals()).toList().parallelStream()
            .flatMap(own -> RecursiveBisection.byTraffic(coarsest, own).stream())
            .toList();
    return starts.isEmpty() ? Optional.empty() : Optional.of(descent.run(starts, random));
  }

  private Outcome relieved(Outcome outcome) {
    return Outcome.of(model, LinkRelief.of(ordered, outcome.mapping()));
  }

  /** Where chares are too coarse for moves and swaps to reach the limit, packing them anew may. */
  private Outcome balanced(Outcome outcome) {
    if (outcome.excess() == 0 || model.problem().outOfTime()) {
      return outcome;
    }
    if (packed == null) {
      packed =
          Outcome.of(model, ordered.up(new GreedyBalancer().balance(model.problem()).toArray()));
    }
    if (packed.excess() > 0) {
      return outcome;
    }
    Placement placement = new Placement(model, packed.mapping());
    new Annealer(placement, new double[model.processors()], random)
        .annealUnderCeiling(
            Temper.of(model).schedule(Budget.of(Effort.FAST, model).sweeps(), true, true));
    return Outcome.of(model, placement.mapping());
  }

  private static Optional<Outcome> better(Optional<Outcome> first, Optional<Outcome> second) {
    return Stream.of(first, second).flatMap(Optional::stream).reduce(Outcome::orBetter);
  }
}
