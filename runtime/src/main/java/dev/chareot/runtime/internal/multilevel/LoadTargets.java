package dev.chareot.runtime.internal.multilevel;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The load that each processor should have during a refinement, and the price of load there. Every
 * JVM works these out alike, from the same sums.
 *
 * <p>Whole clusters cannot be shared out evenly, so a processor that is over by less than a cluster
 * is brought down. One that the strategy gave more than that keeps what it was given.
 */
final class LoadTargets {
  final double[] aims;
  final double[] ceilings;

  /** A Lagrange multiplier for each processor, which rises while that is over its aim. */
  final double[] prices;

  private final double[] firstLoads;

  LoadTargets(RefinementRules rules, double[] loads, double clusterLoad) {
    double perSpeed = Arrays.stream(loads).sum() / Arrays.stream(rules.speeds()).sum();
    firstLoads = loads;
    aims = new double[loads.length];
    ceilings = new double[loads.length];
    prices = new double[loads.length];
    for (int processor = 0; processor < loads.length; processor++) {
      double even = perSpeed * rules.speeds()[processor];
      boolean meant = loads[processor] > rules.limit() * even + clusterLoad;
      aims[processor] = meant ? loads[processor] : rules.aim() * even;
      ceilings[processor] = meant ? loads[processor] : rules.limit() * even;
    }
  }

  /** Whether a processor had any load at the start. One that the strategy left empty stays so. */
  boolean isUsed(int processor) {
    return firstLoads[processor] > 0;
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
