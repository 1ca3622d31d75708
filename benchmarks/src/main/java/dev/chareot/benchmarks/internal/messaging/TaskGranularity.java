package dev.chareot.benchmarks.internal.messaging;

import dev.chareot.runtime.RunFailedException;

/** Measures how small a task can be before the runtime's overhead matters. */
final class TaskGranularity {
  private static final double HALF = 0.5;
  private static final int FEWEST_ITERATIONS = 32;
  private static final int MOST_ITERATIONS = 1 << 19;
  private static final int CALIBRATION_ITERATIONS = 4096;

  private TaskGranularity() {}

  /** A task: a chain of dependent multiplications, which no compiler can shorten. */
  static double compute(double value, int iterations) {
    double result = value;
    for (int i = 0; i < iterations; i++) {
      result = result * 0.999 + 0.5;
    }
    return result;
  }

  /** Times tasks in a plain loop. */
  static long bareNanos(int iterations, int tasks) {
    long start = System.nanoTime();
    double value = 1;
    for (int task = 0; task < tasks; task++) {
      value = compute(value, iterations);
    }
    long nanos = System.nanoTime() - start;
    // Using the result keeps the loop from being compiled away.
    return value > 0 ? nanos : 0;
  }

  static double nanosPerIteration() {
    return SteadyStateTimer.nanosPerWarmRound(tasks -> bareNanos(CALIBRATION_ITERATIONS, tasks))
        / CALIBRATION_ITERATIONS;
  }

  /**
   * Task Bench's minimum effective task granularity (METG): the time of a round, in nanoseconds, at
   * which the tasks take half of it.
   */
  static double smallestEfficientNanos(MessagingWorkloads workloads) {
    double unit = nanosPerIteration();
    double shorter = SteadyStateTimer.nanosPerRound(rounds -> workloads.taskGraph(0, rounds));
    double lessEfficient = 0;
    for (int iterations = FEWEST_ITERATIONS; iterations <= MOST_ITERATIONS; iterations *= 2) {
      int size = iterations;
      double nanos =
          SteadyStateTimer.nanosPerWarmRound(rounds -> workloads.taskGraph(size, rounds));
      double efficiency = unit * iterations / nanos;
      if (efficiency >= HALF) {
        return shorter + (nanos - shorter) * (HALF - lessEfficient) / (efficiency - lessEfficient);
      }
      shorter = nanos;
      lessEfficient = efficiency;
    }
    throw new RunFailedException(
        "no task reaches half efficiency: METG needs two idle cores", null);
  }
}
