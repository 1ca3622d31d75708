package dev.chareot.runtime.internal.balancing;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The meter for measured work that repeats in cycles of several steps.
 *
 * <p>A phase may hold only two cycles, too few for a median, and a core that shares its hardware
 * with a busy neighbour runs up to twice as slowly for much of a second. Such noise only adds time.
 * So each step of the cycle counts at the least that it took in any cycle, and the ordinary steps,
 * those near the median, all count at their lowest octile. Periodic work stands out from them, and
 * counts in full.
 */
final class CycleMeter extends Meter {
  /** A longer cycle is sampled whole, as in a plain meter. */
  static final int MAX_CYCLE = 256;

  /** The steps within this factor of the median are ordinary. */
  private static final float ORDINARY = 1.6f;

  /** A shorter cycle has too few steps to tell which are ordinary. */
  private static final int MIN_STEPS_TO_LEVEL = 8;

  private final float[] least;

  CycleMeter(int cycle) {
    least = new float[cycle];
    Arrays.fill(least, Float.POSITIVE_INFINITY);
  }

  @Override
  void endStep(int step, StepPlan plan) {
    int position = step % least.length;
    least[position] = Math.min(least[position], (float) takeUnsampledLoad());
  }

  @Override
  double loadPerStep(int phaseSteps, int sampleSteps) {
    double[] steps =
        IntStream.range(0, least.length)
            .mapToDouble(position -> least[position])
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    if (steps.length >= MIN_STEPS_TO_LEVEL) {
      levelOrdinary(steps);
    }
    return Arrays.stream(steps)
        .average()
        .orElseGet(() -> super.loadPerStep(phaseSteps, sampleSteps));
  }

  private static void levelOrdinary(double[] ascending) {
    double median = ascending[(ascending.length - 1) / 2];
    double[] ordinary = Arrays.stream(ascending).filter(load -> isNear(load, median)).toArray();
    double quick = ordinary[ordinary.length / MIN_STEPS_TO_LEVEL];
    Arrays.setAll(ascending, i -> isNear(ascending[i], median) ? quick : ascending[i]);
  }

  private static boolean isNear(double load, double median) {
    return load >= median / ORDINARY && load <= median * ORDINARY;
  }

  @Override
  double sampledLoad() {
    return IntStream.range(0, least.length)
        .mapToDouble(i -> least[i])
        .filter(Double::isFinite)
        .sum();
  }
}
