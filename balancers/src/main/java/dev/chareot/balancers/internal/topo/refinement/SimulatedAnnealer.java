package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Simulated annealing by moves and swaps, under the true distance and a {@link OverloadPenalty}.
 */
public final class SimulatedAnnealer {
  private static final int RISE_SAMPLES = 2000;

  /** Prices stop at this many typical bad moves for a mean chare, if the level is out of reach. */
  private static final double MAX_PRICE = 5;

  /** Smaller rises are rounding. */
  private static final double LEAST_RISE = 1e-7;

  private final IncrementalPlacement placement;
  private final MappingModel model;
  private final double[] loads;
  private final FastRandom dice;
  private final MoveProposer proposals;
  private final OverloadPenalty pressure;

  /** Prepares to anneal, and to adjust the given price of load on each processor. */
  public SimulatedAnnealer(
      IncrementalPlacement placement, double[] prices, SplittableRandom random) {
    this.placement = placement;
    model = placement.model();
    loads = model.loads();
    dice = new FastRandom(random);
    proposals = new MoveProposer(placement, dice);
    pressure = new OverloadPenalty(placement, prices);
  }

  /** Runs a schedule, or as much of it as there is time for. */
  public void anneal(CoolingSchedule schedule) {
    placement.blur(schedule.blur(0));
    double typicalRise = typicalRise();
    double typicalLoad = typicalLoad();
    // Any softer, and heavy traffic would draw whole processors together.
    double trafficEach = placement.cost() / Math.min(loads.length, model.processors());
    double stiffness =
        Math.max(schedule.stiffness() * typicalRise / (typicalLoad * typicalLoad), trafficEach);
    double maxPrice = MAX_PRICE * typicalRise / typicalLoad;
    for (int sweep = 0; sweep < schedule.sweeps() && !model.problem().outOfTime(); sweep++) {
      placement.blur(schedule.blur(sweep));
      pressure.update(stiffness, stiffness * schedule.hardening(sweep), maxPrice);
      pressure.fine(typicalRise * schedule.fine(sweep));
      sweep(typicalRise * schedule.temperature(sweep));
    }
    placement.blur(0);
  }

  /** Anneals a mapping that is under the ceiling, and never takes it above. */
  public void annealUnderCeiling(CoolingSchedule schedule) {
    double typicalRise = typicalRise();
    pressure.seal();
    for (int sweep = 0; sweep < schedule.sweeps() && !model.problem().outOfTime(); sweep++) {
      sweep(typicalRise * schedule.temperature(sweep));
    }
  }

  private void sweep(double temperature) {
    for (int chare = 0; chare < loads.length; chare++) {
      int to = proposals.destination(chare);
      if (to != placement.processorOf(chare) && !model.isPinned(chare)) {
        offer(chare, to, temperature * dice.exponential());
      }
    }
  }

  /** The geometric mean, so that a few hubs, which are dear to move, do not set the heat. */
  private double typicalRise() {
    double logSum = 0;
    int rises = 0;
    for (int sample = 0; sample < RISE_SAMPLES; sample++) {
      int chare = dice.below(loads.length);
      double rise = placement.moveCost(chare, proposals.nextDoor(placement.processorOf(chare)));
      if (rise > LEAST_RISE) {
        logSum += StrictMath.log(rise);
        rises++;
      }
    }
    return rises == 0 ? 1 : StrictMath.exp(logSum / rises);
  }

  private double typicalLoad() {
    return Arrays.stream(loads).sum() / loads.length;
  }

  private void offer(int chare, int to, double allowance) {
    double rise = placement.moveCost(chare, to);
    if (rise + pressure.rise(placement.processorOf(chare), to, loads[chare]) <= allowance) {
      placement.move(chare, to);
    } else if (rise <= allowance) {
      // A good swap has a good half, so it is found when one chare or the other has its turn.
      offerSwap(chare, to, allowance - rise);
    }
  }

  private void offerSwap(int chare, int to, double allowance) {
    CharesByProcessor residents = placement.residents();
    if (residents.count(to) == 0) {
      return;
    }
    int from = placement.processorOf(chare);
    int partner = residents.get(to, dice.below(residents.count(to)));
    double rise = pressure.rise(from, to, loads[chare] - loads[partner]);
    if (rise + placement.returnCost(chare, partner) <= allowance) {
      placement.move(chare, to);
      placement.move(partner, from);
    }
  }
}
