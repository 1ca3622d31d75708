package dev.chareot.runtime.internal.multilevel;

/**
 * Tells the unevenness that a strategy chose from that which it only left as it was wrongly shown.
 *
 * @param realLoads those of the processors in the current mapping of the chares
 * @param exact whether the strategy was shown that mapping as it is
 */
record StrategyIntent(ShownLoads shown, double[] realLoads, boolean exact) {
  /** Sums of the same loads in another order differ by less than this factor. */
  private static final double ROUNDING = 1 + 1e-9;

  /**
   * The part of a processor's new load that the strategy is taken to have meant. A gentle one keeps
   * or spreads a peak that it is shown, so only a higher peak is surely its own.
   */
  double meantOf(int processor, double load, double evenLoad) {
    boolean ownPeak = load > ROUNDING * shown.imbalance() * evenLoad;
    return exact || ownPeak ? load : Math.min(load, realLoads[processor]);
  }

  /** Whether a processor has load, but was shown with none. */
  boolean wasHidden(int processor) {
    return shown.empty().get(processor) && realLoads[processor] > 0;
  }
}
