package dev.chareot.runtime.internal.multilevel;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The load that each processor should have during a refinement, and the price of load there. Every
 * JVM works these out alike, from the same sums.
 *
 * <p>Whole clusters cannot be shared out evenly, so a processor that is over by less than a cluster
 * is brought down. One that the strategy {@linkplain StrategyIntent meant} to have more than that
 * keeps it.
 */
final class LoadTargets {
  final double[] aims;
  final double[] ceilings;

  /** A Lagrange multiplier for each processor, which rises while that is over its aim. */
  final double[] prices;

  private final boolean[] used;

  LoadTargets(RefinementRules rules, double[] loads, double clusterLoad, StrategyIntent intent) {
    double perSpeed = Arrays.stream(loads).sum() / Arrays.stream(rules.speeds()).sum();
    used = new boolean[loads.length];
    aims = new double[loads.length];
    ceilings = new double[loads.length];
    prices = new double[loads.length];
    for (int processor = 0; processor < loads.length; processor++) {
      double even = perSpeed * rules.speeds()[processor];
      double meant = intent.meantOf(processor, loads[processor], even);
      boolean kept = meant > rules.limit() * even + clusterLoad;
      aims[processor] = kept ? meant : rules.aim() * even;
      ceilings[processor] = kept ? meant : rules.limit() * even;
      used[processor] = loads[processor] > 0 || intent.wasHidden(processor);
    }
  }

  /** Whether a processor may be given load. One that the strategy chose to leave empty stays so. */
  boolean isUsed(int processor) {
    return used[processor];
  }

  /** All load that is above the ceilings. */
  double excess(double[] loads) {
    return IntStream.range(0, loads.length)
        .mapToDouble(p -> Math.max(0, loads[p] - ceilings[p]))
        .sum();
  }

  void updatePrices(double[] loads, double stiffness, double mostPrice) {
    Arrays.setAll(
        prices,
        p -> Math.max(0, Math.min(mostPrice, prices[p] + stiffness * (loads[p] - aims[p]))));
  }
}
