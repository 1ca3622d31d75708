package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;

/**
 * Takes load off the busiest processors after annealing: down to the ceiling at any cost in
 * traffic, and on toward the target where that is cheap.
 */
public final class BalanceRepair {
  /** The share of all traffic that it is worth adding to go from the ceiling down to the target. */
  private static final double TARGET_BUDGET = 0.2;

  private final IncrementalPlacement placement;
  private final MappingModel model;

  public BalanceRepair(IncrementalPlacement placement) {
    this.placement = placement;
    model = placement.model();
  }

  /** Brings every processor under the ceiling, as far as moves and swaps can. */
  public void enforceCeiling() {
    lower(model.capacities().ceiling(), Double.POSITIVE_INFINITY);
  }

  /**
   * Enforces the ceiling, and then goes on toward the target. On one node no move adds a hop, so
   * there is no budget to keep.
   */
  public void lowerToTarget() {
    lowerToward(model.capacities().target());
  }

  /** As {@link #lowerToTarget}, but toward a time between the target and the ceiling. */
  public void lowerToward(double goal) {
    enforceCeiling();
    boolean oneNode = model.shape().isOneNode();
    lower(goal, oneNode ? Double.POSITIVE_INFINITY : TARGET_BUDGET * placement.cost());
  }

  private void lower(double goal, double budget) {
    if (placement.peak() > goal + ProcessorCapacities.ROUNDING) {
      new OverloadReducer(placement, goal).run(budget);
    }
  }
}
