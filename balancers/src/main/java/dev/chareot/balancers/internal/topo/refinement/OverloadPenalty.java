package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.Arrays;

/**
 * The penalty that stands in for the balance constraint during annealing (an augmented Lagrangian).
 *
 * <p>A processor pays for the square of its load above its room, and a price (the Lagrange
 * multiplier) on all of its load. The price rises while the processor is too full and falls while
 * it is not. Differences in price thus push load across a crowded region to where there is room,
 * one short move at a time.
 */
final class OverloadPenalty {
  /** The part of a processor's penalty for overload that each sweep adds to its price. */
  private static final double LEARNING_RATE = 0.2;

  private final IncrementalPlacement placement;
  private final double[] rooms;
  private final double[] prices;

  /** The load at which each processor's penalty begins, given its price. */
  private final double[] thresholds;

  private double penaltyWeight;
  private double flatPenalty;

  /**
   * Updates the given prices in place, so that they carry over from one level of coarsening to the
   * next.
   */
  OverloadPenalty(IncrementalPlacement placement, double[] prices) {
    this.placement = placement;
    this.prices = prices;
    rooms = new double[prices.length];
    for (int processor = 0; processor < rooms.length; processor++) {
      rooms[processor] = placement.model().capacities().usableRoom(processor);
    }
    thresholds = new double[prices.length];
  }

  /**
   * Moves each price by {@code priceWeight} times the overload, and sets the weight of the
   * quadratic term.
   */
  void update(double priceWeight, double weight, double maxPrice) {
    penaltyWeight = weight;
    for (int processor = 0; processor < prices.length; processor++) {
      double overload = placement.load(processor) - rooms[processor];
      double price = prices[processor] + LEARNING_RATE * priceWeight * overload;
      prices[processor] = Math.max(0, Math.min(maxPrice, price));
      thresholds[processor] = rooms[processor] - prices[processor] / weight;
    }
  }

  /**
   * Sets a flat penalty for any overload at all, since the square of a small one is next to
   * nothing.
   */
  void flatPenalty(double charge) {
    flatPenalty = charge;
  }

  /** Forbids any load above the ceiling, and sets no penalty below it. */
  void forbidAboveCeiling() {
    ProcessorCapacities capacities = placement.model().capacities();
    penaltyWeight = Float.MAX_VALUE;
    Arrays.setAll(
        thresholds, p -> capacities.room(p, capacities.ceiling()) + ProcessorCapacities.ROUNDING);
  }

  /** How much the penalty rises if load shifts between two processors. */
  double rise(int from, int to, double shifted) {
    double giver = placement.load(from);
    double taker = placement.load(to);
    double before = charge(from, giver) + charge(to, taker);
    return charge(from, giver - shifted) + charge(to, taker + shifted) - before;
  }

  private double charge(int processor, double load) {
    double above = load - thresholds[processor];
    double twice = above + Math.abs(above);
    double square = penaltyWeight / 8 * twice * twice;
    return flatPenalty > 0 && load > rooms[processor] + ProcessorCapacities.ROUNDING
        ? square + flatPenalty
        : square;
  }
}
