package dev.chareot.balancers.internal.topo.refinement;

/**
 * How the last annealing goes from a soft balance to a firm one.
 *
 * @param start the share of the sweeps after which the overload penalty grows, while the
 *     temperature still lets chares rearrange
 * @param weightGrowth by the end, overload costs this many times as much
 * @param lastFlatPenalty the penalty at the end for any overload at all, in typical bad moves
 * @param partnerDraws how many chares are drawn for a swap, of which the one that best keeps the
 *     balance is tried
 */
public record BalanceTightening(
    double start, double weightGrowth, double lastFlatPenalty, int partnerDraws) {
  /** For a long annealing, which has the sweeps to settle under a hard limit. */
  static final BalanceTightening LATE = new BalanceTightening(0.6, 1000, 2, 1);

  /** For a short one, which a sudden limit would freeze with the traffic that it had just then. */
  static final BalanceTightening GRADUAL = new BalanceTightening(0.2, 100, 0.5, 4);
}
