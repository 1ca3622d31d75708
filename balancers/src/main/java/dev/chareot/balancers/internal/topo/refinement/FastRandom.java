package dev.chareot.balancers.internal.topo.refinement;

import java.util.SplittableRandom;

/**
 * A random number generator that is cheap rather than exact, for loops that draw billions of
 * numbers.
 */
final class FastRandom {
  private static final int QUANTILES = 4096;
  private static final double[] EXPONENTIALS = exponentials();

  /** Knuth's 64-bit linear congruence, whose upper half is good. */
  private static final long MULTIPLIER = 6364136223846793005L;

  private static final long INCREMENT = 1442695040888963407L;

  private long state;

  FastRandom(SplittableRandom random) {
    state = random.nextLong();
  }

  private static double[] exponentials() {
    double[] quantiles = new double[QUANTILES];
    for (int rank = 0; rank < QUANTILES; rank++) {
      quantiles[rank] = -StrictMath.log((rank + 0.5) / QUANTILES);
    }
    return quantiles;
  }

  /** A number from 0 up to the bound. */
  int below(int bound) {
    state = state * MULTIPLIER + INCREMENT;
    return (int) (((state >>> Integer.SIZE) * bound) >>> Integer.SIZE);
  }

  /** A draw from the exponential distribution with mean 1. */
  double exponential() {
    return EXPONENTIALS[below(QUANTILES)];
  }
}
