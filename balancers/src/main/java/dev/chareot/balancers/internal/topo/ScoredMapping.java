package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;

/**
 * A mapping with the figures by which mappings are compared. Times are those of {@link
 * ProcessorCapacities}.
 *
 * @param peak the longest time of any processor
 * @param excess how far the peak is above the ceiling, if at all
 * @param imbalancePenalty the share of the cost that is added for a peak above the target
 */
record ScoredMapping(
    int[] mapping, double cost, double peak, double excess, double imbalancePenalty) {
  /** The share of the cost that is worth as much as a unit of time above the target. */
  private static final double TRAFFIC_PER_TIME = 5;

  static ScoredMapping of(MappingModel model, int[] mapping) {
    return of(new IncrementalPlacement(model, mapping));
  }

  static ScoredMapping of(IncrementalPlacement placement) {
    ProcessorCapacities capacities = placement.model().capacities();
    double cost = placement.cost();
    double peak = placement.peak();
    double excess = Math.max(0, peak - capacities.ceiling() - ProcessorCapacities.ROUNDING);
    double imbalancePenalty = TRAFFIC_PER_TIME * Math.max(0, peak - capacities.target());
    return new ScoredMapping(placement.mapping(), cost, peak, excess, imbalancePenalty);
  }

  /** The cost, with the penalty for a peak above the target. */
  double penalizedCost() {
    return cost * (1 + imbalancePenalty);
  }

  /** The same figures for the same mapping, with its chares numbered in another way. */
  ScoredMapping renumbered(int[] same) {
    return new ScoredMapping(same, cost, peak, excess, imbalancePenalty);
  }

  /** The number of chares that another mapping places elsewhere. */
  int migrationsFrom(int[] other) {
    int moved = 0;
    for (int chare = 0; chare < other.length; chare++) {
      moved += other[chare] == mapping[chare] ? 0 : 1;
    }
    return moved;
  }

  ScoredMapping plusCost(double more) {
    return new ScoredMapping(mapping, cost + more, peak, excess, imbalancePenalty);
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
    return other.penalizedCost() < penalizedCost() ? other : this;
  }
}
