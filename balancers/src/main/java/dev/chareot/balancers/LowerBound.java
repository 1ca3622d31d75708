package dev.chareot.balancers;

import dev.chareot.balancers.internal.bound.HopBytesBound;
import dev.chareot.balancers.internal.bound.LoadPacking;

/**
 * Figures of a {@link Score} that no mapping of a problem can beat. Neither need be reachable.
 *
 * @param hopBytes holds for every mapping whose imbalance is at most {@code withinImbalance}
 * @param imbalance holds for every mapping that leaves pinned chares where they are
 * @param withinImbalance the problem's limit, or the bound on imbalance if that is higher
 */
public record LowerBound(double hopBytes, double imbalance, double withinImbalance) {
  /**
   * Bounds both figures. This takes up to a few seconds with normal {@link Effort}; more effort
   * gives a tighter bound on hop-bytes.
   *
   * @throws IllegalArgumentException if the processors differ in speed or have background load
   */
  public static LowerBound of(Problem problem) {
    double imbalance = imbalanceOf(problem);
    double within = Math.max(imbalance, problem.imbalanceLimit());
    return new LowerBound(HopBytesBound.of(problem, within), imbalance, within);
  }

  /**
   * The bound on imbalance alone, which takes far less time.
   *
   * @throws IllegalArgumentException if the processors differ in speed or have background load
   */
  public static double imbalanceOf(Problem problem) {
    requireUniformProcessors(problem);
    double mean = problem.graph().totalLoad() / problem.machine().processors();
    return mean == 0 ? 1 : Math.max(1, new LoadPacking(problem.graph()).leastPeak(problem) / mean);
  }

  private static void requireUniformProcessors(Problem problem) {
    for (int processor = 0; processor < problem.machine().processors(); processor++) {
      if (problem.speed(processor) != problem.speed(0) || problem.background(processor) != 0) {
        throw new IllegalArgumentException(
            "a lower bound needs processors of equal speed with no background load");
      }
    }
  }
}
