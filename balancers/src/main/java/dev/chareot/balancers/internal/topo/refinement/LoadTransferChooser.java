package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.assignment.CharesByProcessor;
import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest {@link LoadTransfer} of a chare to a given processor. Every transfer leaves
 * both processors lighter than the giver was, so the repair always ends.
 */
final class LoadTransferChooser {
  /** Swaps are quadratic to search, and a crowded processor has small chares to move instead. */
  static final int MAX_SWAPPERS = 32;

  /** Load passed to a processor that must pass it on is worth this part of load removed. */
  private static final double PASSED_ON = 0.2;

  /**
   * Transfers of less load than this are made only to close the last gap, or where all are small.
   */
  private static final double NEGLIGIBLE_LOAD = 0.001;

  /**
   * Every transfer is charged this share of the mean chare's traffic, so that the largest wins
   * among those that add no traffic.
   */
  private static final double FIXED_COST_SHARE = 0.01;

  private final IncrementalPlacement placement;
  private final double[] loads;
  private final double goal;
  private final double fixedCost;

  LoadTransferChooser(IncrementalPlacement placement, double goal) {
    this.placement = placement;
    this.goal = goal;
    loads = placement.model().loads();
    fixedCost = Math.max(Double.MIN_NORMAL, FIXED_COST_SHARE * placement.cost() / loads.length);
  }

  /**
   * The best move, or swap if allowed, that is within the budget and better than {@code incumbent}.
   */
  @Nullable LoadTransfer choose(
      int chare, int to, boolean maySwap, double budget, @Nullable LoadTransfer incumbent) {
    int from = placement.processorOf(chare);
    if (placement.excess(to, goal) >= placement.excess(from, goal)) {
      return incumbent;
    }
    CharesByProcessor residents = placement.residents();
    int partners = maySwap ? Math.min(MAX_SWAPPERS, residents.count(to)) : 0;
    double outward = placement.moveCost(chare, to);
    LoadTransfer best = incumbent;
    for (int rank = -1; rank < partners; rank++) {
      boolean swap = rank >= 0;
      int partner = swap ? residents.get(to, rank) : LoadTransfer.NO_PARTNER;
      double overloadRemoved =
          overloadRemoved(from, to, loads[chare] - (swap ? loads[partner] : 0));
      // The partner is in a good place already, so its move will seldom repay a bad outward one.
      if (overloadRemoved <= 0
          || (swap && best != null && outward + fixedCost >= best.price() * overloadRemoved)) {
        continue;
      }
      double back = swap ? placement.returnCost(chare, partner) : 0;
      double price = (outward + back + fixedCost) / overloadRemoved;
      if (outward + back <= budget && (best == null || price < best.price())) {
        best = new LoadTransfer(chare, to, partner, outward + back, price);
      }
    }
    return best;
  }

  private double overloadRemoved(int from, int to, double shifted) {
    double giver = placement.excess(from, goal);
    double taker = placement.excess(to, goal);
    double least = Math.min(NEGLIGIBLE_LOAD, giver / 2) + ProcessorCapacities.ROUNDING;
    boolean crowded = placement.residents().count(from) > MAX_SWAPPERS;
    if (taker + shifted > giver - least
        || shifted < (crowded ? ProcessorCapacities.ROUNDING : least)) {
      return 0;
    }
    double removed = Math.min(shifted, giver);
    double added = Math.max(0, taker + shifted - Math.max(0, taker));
    return removed - (1 - PASSED_ON) * added;
  }
}
