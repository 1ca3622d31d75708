package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;
import java.util.Arrays;

/**
 * The charge for load, which stands in for the balance constraint (an augmented Lagrangian).
 *
 * <p>A processor pays for the square of its load above its room, and a price on all of its load.
 * The price climbs while the processor is too full and sinks while it is not. So prices form a
 * field that pushes load across a crowded region to where there is room, one short move at a time.
 */
final class OverloadPenalty {
  /** The part of a processor's charge for overload that each sweep adds to its price. */
  private static final double LEARNING_RATE = 0.2;

  private final IncrementalPlacement placement;
  private final double[] rooms;
  private final double[] prices;

  /** The load at which each processor's charge begins, given its price. */
  private final double[] thresholds;

  private double stiffness;
  private double fine;

  /** Takes over an array of prices, which outlives one level of detail. */
  OverloadPenalty(IncrementalPlacement placement, double[] prices) {
    this.placement = placement;
    this.prices = prices;
    rooms = new double[prices.length];
    Arrays.setAll(rooms, placement.model().capacities()::usableRoom);
    thresholds = new double[prices.length];
  }

  /** Moves the prices one step at a gentle stiffness, and sets the stiffness of the charge. */
  void update(double gentle, double stiff, double maxPrice) {
    stiffness = stiff;
    for (int processor = 0; processor < prices.length; processor++) {
      double overload = placement.load(processor) - rooms[processor];
      double price = prices[processor] + LEARNING_RATE * gentle * overload;
      prices[processor] = Math.max(0, Math.min(maxPrice, price));
      thresholds[processor] = rooms[processor] - prices[processor] / stiff;
    }
  }

  /** Sets a charge for any overload at all, since the square of a small one is next to nothing. */
  void fine(double charge) {
    fine = charge;
  }

  /** Forbids any load above the ceiling, and charges for none below it. */
  void seal() {
    ProcessorCapacities capacities = placement.model().capacities();
    stiffness = Float.MAX_VALUE;
    Arrays.setAll(
        thresholds, p -> capacities.room(p, capacities.ceiling()) + ProcessorCapacities.ROUNDING);
  }

  /** How much the charge rises if load shifts between two processors. */
  double rise(int from, int to, double shifted) {
    double giver = placement.load(from);
    double taker = placement.load(to);
    double before = charge(from, giver) + charge(to, taker);
    return charge(from, giver - shifted) + charge(to, taker + shifted) - before;
  }

  private double charge(int processor, double load) {
    double above = load - thresholds[processor];
    double twice = above + Math.abs(above);
    double square = stiffness / 8 * twice * twice;
    return fine > 0 && load > rooms[processor] + ProcessorCapacities.ROUNDING
        ? square + fine
        : square;
  }
}
