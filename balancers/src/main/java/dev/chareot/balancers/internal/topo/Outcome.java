package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.topo.cost.Model;
import dev.chareot.balancers.internal.topo.cost.Placement;

/** A mapping with its traffic cost and the load of its heaviest processor. */
record Outcome(Mapping mapping, double cost, double peak) {
  /** A smaller saving of traffic does not repay the migrations. */
  private static final double NOTABLE_SAVING = 0.05;

  /** The peak must fall by this part of the level's height over the mean; less is noise. */
  private static final double NOTABLE_LEVELLING = 0.75;

  /** The share of traffic that is worth as much as a unit of imbalance above the level. */
  private static final double TRAFFIC_PER_IMBALANCE = 5;

  static Outcome of(Placement placement) {
    return new Outcome(placement.mapping(), placement.cost(), placement.peak());
  }

  /** How far the heaviest processor is above the ceiling, if at all. */
  double excess(Model model) {
    return Math.max(0, peak - model.ceiling() - Model.ROUNDING);
  }

  /** Whichever is nearer to the ceiling, or else the cheaper; this one on a tie. */
  Outcome orBetter(Outcome other, Model model) {
    if (Math.abs(excess(model) - other.excess(model)) > Model.ROUNDING) {
      return other.excess(model) < excess(model) ? other : this;
    }
    return other.chargedCost(model) < chargedCost(model) ? other : this;
  }

  /** Whether this is enough better than the current mapping to be worth moving chares. */
  boolean isWorthReplacing(Outcome current, Model model) {
    if (Math.abs(excess(model) - current.excess(model)) > Model.ROUNDING) {
      return excess(model) < current.excess(model);
    }
    double levelling = Math.max(current.peak, model.level()) - Math.max(peak, model.level());
    return levelling > NOTABLE_LEVELLING * (model.level() - 1) + Model.ROUNDING
        || chargedCost(model) < (1 - NOTABLE_SAVING) * current.chargedCost(model);
  }

  private double chargedCost(Model model) {
    return cost * (1 + TRAFFIC_PER_IMBALANCE * Math.max(0, peak - model.level()));
  }
}
