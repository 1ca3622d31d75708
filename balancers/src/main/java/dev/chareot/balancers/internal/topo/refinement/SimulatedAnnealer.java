package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.HubVertices;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Simulated annealing by moves and swaps. It minimizes the traffic's true cost plus an {@link
 * OverloadPenalty}.
 */
public final class SimulatedAnnealer {
  private static final int RISE_SAMPLES = 2000;
  private static final int RISE_SAMPLES_OF_A_REPAIR = 200;

  /**
   * Caps the price of a mean chare's load, in typical cost rises, since prices would grow without
   * end where the target is out of reach.
   */
  private static final double MAX_PRICE = 5;

  /** Smaller rises are rounding. */
  private static final double LEAST_RISE = 1e-7;

  /**
   * A spoke is a chare that talks only to hubs. Its cost does not depend on the other spokes'
   * places, so it settles in few turns, and each is dear because it always wants the hub's full
   * processor.
   */
  private static final int TURNS_OF_A_SPOKE = 100;

  /** In a repair, a spoke has a turn in one of so many sweeps. */
  private static final int SPOKE_STRIDE_OF_A_REPAIR = 6;

  /** With so many chares on a processor most lie inside, and only those on a border get turns. */
  private static final int LARGE_PART = 200;

  private static final int SWEEPS_PER_BORDER_SEARCH = 32;

  private final IncrementalPlacement placement;
  private final CsrGraph starGraph;
  private final int[] notSpokes;
  private final MappingModel model;
  private final double[] loads;
  private final FastRandom fastRandom;
  private final MoveProposer proposer;
  private final OverloadPenalty penalty;
  private int partnerDraws = 1;

  /** Prepares to anneal, and to adjust the given price of load on each processor. */
  public SimulatedAnnealer(
      IncrementalPlacement placement, double[] prices, SplittableRandom random) {
    this.placement = placement;
    model = placement.model();
    loads = model.loads();
    starGraph = model.traffic().starGraph();
    notSpokes = model.traffic().notSpokes();
    fastRandom = new FastRandom(random);
    proposer = new MoveProposer(placement, fastRandom);
    penalty = new OverloadPenalty(placement, prices);
  }

  /** Runs a schedule, or as much of it as there is time for. */
  public void anneal(CoolingSchedule schedule) {
    anneal(schedule, null);
  }

  /** Runs a schedule on the {@link ActiveChares} alone, so that the work follows the overload. */
  public void annealAroundOverloads(CoolingSchedule schedule) {
    proposer.preferCopies();
    anneal(schedule, new ActiveChares(placement));
  }

  private void anneal(CoolingSchedule schedule, @Nullable ActiveChares active) {
    placement.smoothing(schedule.smoothing(0));
    partnerDraws = schedule.tightening().partnerDraws();
    double typicalRise = typicalRise(active == null ? RISE_SAMPLES : RISE_SAMPLES_OF_A_REPAIR);
    double typicalLoad = typicalLoad();
    // With a smaller weight, heavy traffic would merge the chares of whole processors.
    double trafficEach = placement.cost() / Math.min(loads.length, model.processors());
    double penaltyWeight =
        Math.max(schedule.penaltyWeight() * typicalRise / (typicalLoad * typicalLoad), trafficEach);
    double maxPrice = MAX_PRICE * typicalRise / typicalLoad;
    ActiveChares borders = active == null && hasLargeParts() ? new ActiveChares(placement) : null;
    for (int sweep = 0; sweep < schedule.sweeps() && !model.problem().outOfTime(); sweep++) {
      placement.smoothing(schedule.smoothing(sweep));
      penalty.update(penaltyWeight, penaltyWeight * schedule.weightGrowth(sweep), maxPrice);
      penalty.flatPenalty(typicalRise * schedule.flatPenalty(sweep));
      double temperature = typicalRise * schedule.temperature(sweep);
      if (active != null) {
        active.addBordersOfOverloaded();
        sweep(temperature, active, (schedule.sweeps() - 1 - sweep) % SPOKE_STRIDE_OF_A_REPAIR == 0);
      } else if (borders != null) {
        if (sweep % SWEEPS_PER_BORDER_SEARCH == 0) {
          borders.resetToAllBorders();
        }
        sweep(temperature, borders, givesSpokesATurn(schedule, sweep));
      } else {
        sweep(temperature, givesSpokesATurn(schedule, sweep));
      }
    }
    placement.smoothing(0);
  }

  private boolean hasLargeParts() {
    return notSpokes.length / model.processors() >= LARGE_PART;
  }

  /** Anneals a mapping that is under the ceiling, and never takes it above. */
  public void annealUnderCeiling(CoolingSchedule schedule) {
    double typicalRise = typicalRise(RISE_SAMPLES);
    penalty.forbidAboveCeiling();
    for (int sweep = 0; sweep < schedule.sweeps() && !model.problem().outOfTime(); sweep++) {
      sweep(typicalRise * schedule.temperature(sweep), givesSpokesATurn(schedule, sweep));
    }
  }

  /** The spokes' turns are spread evenly over the schedule, and the last sweep is one of them. */
  private static boolean givesSpokesATurn(CoolingSchedule schedule, int sweep) {
    int stride = Math.max(1, schedule.sweeps() / TURNS_OF_A_SPOKE);
    return (schedule.sweeps() - 1 - sweep) % stride == 0;
  }

  private void sweep(double temperature, boolean withSpokes) {
    int turns = withSpokes ? loads.length : notSpokes.length;
    for (int turn = 0; turn < turns; turn++) {
      takeTurn(withSpokes ? turn : notSpokes[turn], temperature);
    }
  }

  private void sweep(double temperature, ActiveChares active, boolean withSpokes) {
    for (int turn = active.size(withSpokes) - 1; turn >= 0; turn--) {
      int chare = active.get(turn);
      int from = placement.processorOf(chare);
      takeTurn(chare, temperature);
      if (placement.processorOf(chare) != from) {
        active.addNeighboursOf(chare);
      }
    }
  }

  private void takeTurn(int chare, double temperature) {
    int to = proposer.destination(chare);
    if (to != placement.processorOf(chare) && !model.isPinned(chare)) {
      tryMove(chare, to, temperature * fastRandom.exponential());
    }
  }

  /**
   * The typical cost rise of a bad move, which scales the temperatures. It is a geometric mean, so
   * that a few hubs that are expensive to move do not dominate it.
   */
  private double typicalRise(int samples) {
    double logSum = 0;
    int rises = 0;
    for (int sample = 0; sample < samples; sample++) {
      int chare = fastRandom.below(loads.length);
      double rise =
          placement.moveCost(chare, proposer.adjacentProcessor(placement.processorOf(chare)));
      if (rise > LEAST_RISE) {
        logSum += StrictMath.log(rise);
        rises++;
      }
    }
    return rises == 0 ? 1 : StrictMath.exp(logSum / rises);
  }

  private double typicalLoad() {
    double sum = 0;
    for (double load : loads) {
      sum += load;
    }
    return sum / loads.length;
  }

  private void tryMove(int chare, int to, double allowance) {
    double rise = placement.moveCost(chare, to);
    if (rise + penalty.rise(placement.processorOf(chare), to, loads[chare]) <= allowance) {
      placement.move(chare, to);
    } else if (rise <= allowance) {
      // One move of a good swap is good alone, so the swap is found in one chare's turn or the
      // other's.
      trySwap(chare, to, allowance - rise);
    }
  }

  private void trySwap(int chare, int to, double allowance) {
    CharesByProcessor residents = placement.residents();
    if (residents.count(to) == 0) {
      return;
    }
    int from = placement.processorOf(chare);
    int partner = residents.get(to, fastRandom.below(residents.count(to)));
    double rise = penalty.rise(from, to, loads[chare] - loads[partner]);
    for (int draw = 1; draw < partnerDraws && rise > allowance; draw++) {
      int other = residents.get(to, fastRandom.below(residents.count(to)));
      double otherRise = penalty.rise(from, to, loads[chare] - loads[other]);
      if (otherRise < rise) {
        partner = other;
        rise = otherRise;
      }
    }
    // A hub proposes its swaps in its own turn.
    if (HubVertices.isHubBeside(starGraph, partner, chare)) {
      return;
    }
    if (rise + placement.returnCost(chare, partner) <= allowance) {
      placement.move(chare, to);
      placement.move(partner, from);
    }
  }
}
