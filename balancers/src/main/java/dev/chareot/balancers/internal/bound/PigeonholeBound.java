package dev.chareot.balancers.internal.bound;

/**
 * Bounds the peak load by counting. Of the heaviest {@code k * processors + 1} chares, some
 * processor gets {@code k + 1}, and at best those are the lightest of them.
 */
public final class PigeonholeBound {
  private PigeonholeBound() {}

  /**
   * A load that some processor must reach; 0 if no processor need hold so many chares.
   *
   * @param rising the chares' loads in rising order
   * @param fewestTogether the least {@code k + 1} that is considered; with 1, the heaviest chare
   *     alone is a bound too
   */
  public static double leastPeak(double[] rising, int processors, int fewestTogether) {
    double[] below = new double[rising.length + 1];
    for (int rank = 0; rank < rising.length; rank++) {
      below[rank + 1] = below[rank] + rising[rank];
    }
    double peak = 0;
    for (int k = fewestTogether - 1; (long) k * processors < rising.length; k++) {
      int lightest = rising.length - 1 - k * processors;
      peak = Math.max(peak, below[lightest + k + 1] - below[lightest]);
    }
    return peak;
  }
}
