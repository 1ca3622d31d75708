package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Placement;
import dev.chareot.balancers.internal.topo.cost.Residents;
import java.util.SplittableRandom;

/**
 * Simulated annealing by moves and swaps. It never takes a processor past the ceiling, and charges
 * for load above the level.
 */
public final class Annealer {
  private static final int RISE_SAMPLES = 2000;

  /** The charge for a mean processor's load above the level, in mean processors' traffic. */
  private static final double OVERLOAD_CHARGE = 2;

  private final Placement placement;
  private final Model model;
  private final double[] loads;
  private final Proposals proposals;
  private final SplittableRandom random;
  private final MigrationCharge charge;
  private final double overloadPrice;

  public Annealer(Placement placement, MigrationCharge charge, SplittableRandom random) {
    this.placement = placement;
    this.charge = charge;
    this.random = random;
    model = placement.model();
    loads = model.loads();
    proposals = new Proposals(placement, random);
    overloadPrice = OVERLOAD_CHARGE * placement.cost() / Math.min(model.processors(), loads.length);
  }

  /** Runs a schedule, or as much of it as there is time for. */
  public void anneal(Schedule schedule) {
    double typicalRise = schedule.hot() > 0 ? typicalRise() : 0;
    for (int sweep = 0; sweep < schedule.sweeps() && !model.problem().outOfTime(); sweep++) {
      placement.blur(schedule.blur(sweep));
      sweep(typicalRise * schedule.temperature(sweep));
    }
    placement.blur(0);
  }

  private void sweep(double temperature) {
    for (int chare = 0; chare < loads.length; chare++) {
      offer(chare, temperature);
    }
  }

  /** The geometric mean, so that a few hubs, which are dear to move, do not set the heat. */
  private double typicalRise() {
    double logSum = 0;
    int rises = 0;
    for (int sample = 0; sample < RISE_SAMPLES; sample++) {
      int chare = proposals.below(loads.length);
      int to = proposals.destination(chare);
      double rise = to == placement.processorOf(chare) ? 0 : placement.moveCost(chare, to);
      if (rise > Model.ROUNDING * overloadPrice) {
        logSum += StrictMath.log(rise);
        rises++;
      }
    }
    return rises == 0 ? 0 : StrictMath.exp(logSum / rises);
  }

  private void offer(int chare, double temperature) {
    int from = placement.processorOf(chare);
    int to = proposals.destination(chare);
    if (to == from || model.isPinned(chare)) {
      return;
    }
    double allowance = temperature * random.nextExponential();
    double rise = placement.moveCost(chare, to) + charge.rise(chare, from, to);
    // A good swap has a good half, so it is found when the other chare has its turn.
    if (rise > allowance) {
      return;
    }
    if (rise + overloadRise(from, to, loads[chare]) <= allowance) {
      placement.move(chare, to);
    } else {
      offerSwap(chare, to, allowance - rise);
    }
  }

  private void offerSwap(int chare, int to, double allowance) {
    Residents residents = placement.residents();
    int from = placement.processorOf(chare);
    if (residents.count(to) == 0) {
      return;
    }
    int partner = residents.get(to, proposals.below(residents.count(to)));
    double rise = overloadRise(from, to, loads[chare] - loads[partner]);
    if (rise < Double.POSITIVE_INFINITY
        && rise + charge.rise(partner, to, from) + placement.returnCost(chare, partner)
            <= allowance) {
      placement.move(chare, to);
      placement.move(partner, from);
    }
  }

  /** The charge for shifting load; infinite if that raises the pair's peak above the ceiling. */
  private double overloadRise(int from, int to, double shifted) {
    double giver = placement.load(from);
    double taker = placement.load(to);
    double peak = Math.max(giver - shifted, taker + shifted);
    if (peak > Math.max(model.ceiling(), Math.max(giver, taker)) + Model.ROUNDING) {
      return Double.POSITIVE_INFINITY;
    }
    double before = overload(giver) + overload(taker);
    return overloadPrice * (overload(giver - shifted) + overload(taker + shifted) - before);
  }

  private double overload(double load) {
    return load > model.level() ? load - model.level() : 0;
  }
}
