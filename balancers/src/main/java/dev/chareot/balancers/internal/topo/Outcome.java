package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.Capacities;
import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Placement;

/**
 * A mapping with its cost and its greatest height.
 *
 * @param excess how far the peak is above the ceiling, if at all
 * @param surcharge the share of the cost that is charged for a peak above the level
 */
record Outcome(int[] mapping, double cost, double peak, double excess, double surcharge) {
  /** The share of traffic that is worth as much as a unit of height above the level. */
  private static final double TRAFFIC_PER_HEIGHT = 5;

  static Outcome of(Model model, int[] mapping) {
    return of(new Placement(model, mapping));
  }

  static Outcome of(Placement placement) {
    Capacities capacities = placement.model().capacities();
    double cost = placement.cost();
    double peak = placement.peak();
    double excess = Math.max(0, peak - capacities.ceiling() - Capacities.ROUNDING);
    double surcharge = TRAFFIC_PER_HEIGHT * Math.max(0, peak - capacities.level());
    return new Outcome(placement.mapping(), cost, peak, excess, surcharge);
  }

  /** The cost, with the charge for a peak above the level. */
  double charged() {
    return cost * (1 + surcharge);
  }

  Outcome costing(double more) {
    return new Outcome(mapping, cost + more, peak, excess, surcharge);
  }

  /** Whether the two are equally far above the ceiling, or both under it. */
  boolean tiesOnExcess(Outcome other) {
    return Math.abs(excess - other.excess) <= Capacities.ROUNDING;
  }

  /** Whichever is nearer to the ceiling, or else the cheaper; this one on a tie. */
  Outcome orBetter(Outcome other) {
    if (!tiesOnExcess(other)) {
      return other.excess < excess ? other : this;
    }
    return other.charged() < charged() ? other : this;
  }
}
