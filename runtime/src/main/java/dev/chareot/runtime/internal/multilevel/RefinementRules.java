package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.Effort;

/**
 * What a refinement minimizes, and within what.
 *
 * @param speeds of each processor
 * @param limit the most imbalance that may be left
 * @param aim the imbalance to aim at, which is at most the limit
 */
public record RefinementRules(
    Distance distance,
    int[] jvmOfProcessor,
    double[] speeds,
    double limit,
    double aim,
    Effort effort) {

  /** The cost of a byte between two processors, which is the same in both directions. */
  @FunctionalInterface
  public interface Distance {
    float between(int first, int second);
  }

  int processors() {
    return speeds.length;
  }

  int rounds() {
    return switch (effort) {
      case FAST -> 3;
      case NORMAL -> 6;
      case BEST -> 12;
    };
  }

  /** The moves that are proposed for each vertex in a round. */
  int sweeps() {
    return switch (effort) {
      case FAST -> 40;
      case NORMAL -> 100;
      case BEST -> 400;
    };
  }
}
