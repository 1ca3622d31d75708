package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;

/**
 * A mapping with its cost and its greatest height.
 *
 * @param excess how far the peak is above the ceiling, if at all
 * @param surcharge the share of the cost that is charged for a peak above the level
 */
record ScoredMapping(int[] mapping, double cost, double peak, double excess, double surcharge) {
  /** The share of traffic that is worth as much as a unit of height above the level. */
  private static final double TRAFFIC_PER_HEIGHT = 5;

  static ScoredMapping of(MappingModel model, int[] mapping) {
    return of(new IncrementalPlacement(model, mapping));
  }

  static ScoredMapping of(IncrementalPlacement placement) {
    ProcessorCapacities capacities = placement.model().capacities();
    double cost = placement.cost();
    double peak = placement.peak();
    double excess = Math.max(0, peak - capacities.ceiling() - ProcessorCapacities.ROUNDING);
    double surcharge = TRAFFIC_PER_HEIGHT * Math.max(0, peak - capacities.level());
    return new ScoredMapping(placement.mapping(), cost, peak, excess, surcharge);
  }

  /** The cost, with the charge for a peak above the level. */
  double charged() {
    return cost * (1 + surcharge);
  }

  ScoredMapping costing(double more) {
    return new ScoredMapping(mapping, cost + more, peak, excess, surcharge);
  }

  /** Whether the two are equally far above the ceiling, or both under it. */
  boolean tiesOnExcess(ScoredMapping other) {
    return Math.abs(excess - other.excess) <= ProcessorCapacities.ROUNDING;
  }

  /** Whichever is nearer to the ceiling, or else the cheaper; this one on a tie. */
  ScoredMapping orBetter(ScoredMapping other) {
    if (!tiesOnExcess(other)) {
      return other.excess < excess ? other : this;
    }
    return other.charged() < charged() ? other : this;
  }
}
