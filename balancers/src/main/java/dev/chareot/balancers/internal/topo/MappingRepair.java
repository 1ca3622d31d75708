package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import dev.chareot.balancers.internal.topo.refinement.AnnealingParameters;
import dev.chareot.balancers.internal.topo.refinement.BalanceRepair;
import dev.chareot.balancers.internal.topo.refinement.GreedyUnloader;
import dev.chareot.balancers.internal.topo.refinement.SimulatedAnnealer;
import dev.chareot.balancers.internal.topo.remapping.LoadPatterns;
import java.util.SplittableRandom;

/** Balances a mapping by local changes, on one thread and with no coarsening. */
final class MappingRepair {
  /**
   * A chare migrates only if that saves its bytes and this multiple of the mean chare's traffic.
   * With more, fewer chares move, but the traffic creeps up from one repair to the next.
   */
  static final double LEAST_PENALTY_FACTOR = 0.35;

  /** The factor for a slight overload, which should not stir the whole mapping. */
  private static final double MOST_PENALTY_FACTOR = 1.5;

  /** The factor is at its least once this share of all load must move. */
  private static final double LARGE_OVERLOAD = 0.02;

  private static final int REPAIR_SWEEPS = 120;

  /** A multicast's member chooses its moves with more care, and so needs fewer. */
  private static final int REPAIR_SWEEPS_WITH_NETS = 72;

  /** Multicasts settle slowly, so a layout that has some gets up to this many proposed moves. */
  private static final int LAYOUT_PROPOSALS = 350_000;

  private static final int MOST_LAYOUT_SWEEPS = 600;

  /** The share of the headroom that a mapping may use up before it is repaired. */
  private static final double TOLERATED_HEADROOM = 0.5;

  /**
   * The share of the headroom that is left to an annealed mapping, since forcing the last of it
   * costs much traffic. On one node that costs no hops, and this is all that is tolerated.
   */
  private static final double CONCEDED_HEADROOM = 0.25;

  private final MappingModel model;

  /** What moving each chare costs in each step until the horizon. */
  private final double[] migrationCosts;

  MappingRepair(MappingModel model, double horizonSteps) {
    this.model = model;
    double hop = model.distances().shortDistance();
    double perByte = hop / model.traffic().bytesPerUnit() / horizonSteps;
    migrationCosts = new double[model.chares()];
    for (int chare = 0; chare < migrationCosts.length; chare++) {
      migrationCosts[chare] = perByte * model.problem().graph().sizeBytes(chare);
    }
  }

  /** What it costs in each step to have gone from one mapping to another. */
  double migrationCost(int[] from, int[] to) {
    double cost = 0;
    for (int chare = 0; chare < from.length; chare++) {
      cost += from[chare] == to[chare] ? 0 : migrationCosts[chare];
    }
    return cost;
  }

  /** What it costs in each step to have moved every chare. */
  double mostMigrationCost() {
    double cost = 0;
    for (double ofChare : migrationCosts) {
      cost += ofChare;
    }
    return cost;
  }

  /** Whether a peak has used up so little of the headroom that it needs no repair. */
  boolean isWellBalanced(double peak) {
    double share = model.shape().isOneNode() ? CONCEDED_HEADROOM : TOLERATED_HEADROOM;
    return peak <= model.capacities().withHeadroomUsed(share) + ProcessorCapacities.ROUNDING;
  }

  /** The model in which a chare pays for leaving its processor in a mapping. */
  MappingModel withMigrationPenalties(ScoredMapping current, double factor) {
    return model.withMigrationPenalties(
        current.mapping(), penalties(factor * current.cost() / model.chares()));
  }

  /** No penalty is quite 0, so that a chare stays where it is on a tie. */
  private double[] penalties(double base) {
    double[] penalties = new double[migrationCosts.length];
    for (int chare = 0; chare < penalties.length; chare++) {
      penalties[chare] = base + Float.MIN_NORMAL + migrationCosts[chare];
    }
    return penalties;
  }

  /** Takes load off the current mapping's overloaded processors, and moves few chares. */
  ScoredMapping repair(ScoredMapping current, LoadPatterns patterns) {
    IncrementalPlacement placement =
        new IncrementalPlacement(
            withMigrationPenalties(current, penaltyFactor(current)), current.mapping());
    placement.respect(patterns.loads());
    balance(placement);
    return ScoredMapping.of(model, placement.mapping());
  }

  private double penaltyFactor(ScoredMapping current) {
    double[] loads = new double[model.processors()];
    for (int chare = 0; chare < model.chares(); chare++) {
      loads[current.mapping()[chare]] += model.loads()[chare];
    }
    double overload = 0;
    for (int processor = 0; processor < loads.length; processor++) {
      overload +=
          Math.max(
              0,
              loads[processor] - model.capacities().room(processor, model.capacities().target()));
    }
    double slightness = Math.max(0, 1 - overload / loads.length / LARGE_OVERLOAD);
    return LEAST_PENALTY_FACTOR + slightness * (MOST_PENALTY_FACTOR - LEAST_PENALTY_FACTOR);
  }

  /** Balances a new layout and, where there are hops to save, anneals all of it. */
  ScoredMapping finish(ScoredMapping layout, LoadPatterns patterns) {
    IncrementalPlacement placement =
        new IncrementalPlacement(
            model.withMigrationPenalties(model.attributes().homes(), penalties(0)),
            layout.mapping());
    placement.respect(patterns.loads());
    boolean anneals = patterns.isEmpty() && !model.shape().isOneNode();
    if (anneals) {
      int affordable = model.traffic().nets().size() > 0 ? LAYOUT_PROPOSALS / model.chares() : 0;
      int sweeps = Math.max(REPAIR_SWEEPS, Math.min(MOST_LAYOUT_SWEEPS, affordable));
      annealer(placement).anneal(AnnealingParameters.forLayout(model).schedule(sweeps, true, true));
      lowerToward(placement, CONCEDED_HEADROOM);
    }
    if (!isWellBalanced(placement.peak())) {
      balance(placement);
    }
    ScoredMapping finished = ScoredMapping.of(model, placement.mapping());
    return anneals ? layout.orBetter(finished) : finished;
  }

  /**
   * Between nodes, load has to travel from neighbour to neighbour, which the annealer's prices
   * arrange. Within one it can go straight to where there is room.
   */
  private void balance(IncrementalPlacement placement) {
    if (model.shape().isOneNode()) {
      new GreedyUnloader(placement, (1 + model.capacities().target()) / 2).run();
      lowerToward(placement, 0);
    } else {
      int sweeps = model.traffic().nets().size() > 0 ? REPAIR_SWEEPS_WITH_NETS : REPAIR_SWEEPS;
      annealer(placement)
          .annealAroundOverloads(
              AnnealingParameters.forRemapping(model).schedule(sweeps, true, true));
      if (2 * model.traffic().notSpokes().length < model.chares()) {
        // Spokes have no neighbours to stay beside, and so many are too dear to swap.
        new GreedyUnloader(placement, model.capacities().withHeadroomUsed(CONCEDED_HEADROOM)).run();
      }
      lowerToward(placement, CONCEDED_HEADROOM);
    }
  }

  private void lowerToward(IncrementalPlacement placement, double headroomUsed) {
    double goal = model.capacities().withHeadroomUsed(headroomUsed);
    if (placement.peak() > goal + ProcessorCapacities.ROUNDING) {
      new BalanceRepair(placement).lowerToward(goal);
    }
  }

  private SimulatedAnnealer annealer(IncrementalPlacement placement) {
    return new SimulatedAnnealer(
        placement, new double[model.processors()], new SplittableRandom(model.problem().seed()));
  }
}
