package dev.chareot.benchmarks.internal.messaging;

import java.util.stream.LongStream;

/** Times work after a warm-up for the JIT compiler, and reports the median of several trials. */
final class SteadyStateTimer {
  private static final long TRIAL_NANOS = 150_000_000;
  private static final long WARM_UP_NANOS = 2_000_000_000;
  private static final int TRIALS = 7;

  private SteadyStateTimer() {}

  /** Does some rounds, and returns the nanoseconds that they took. */
  @FunctionalInterface
  interface Work {
    long nanosFor(int rounds);
  }

  static double nanosPerRound(Work work) {
    return medianOfTrials(work, WARM_UP_NANOS);
  }

  /** Skips the warm-up, for code that has just been timed with other parameters. */
  static double nanosPerWarmRound(Work work) {
    return medianOfTrials(work, 0);
  }

  private static double medianOfTrials(Work work, long warmUpNanos) {
    int rounds = 16;
    long spent = 0;
    long last = 0;
    while (last < TRIAL_NANOS / 2 || spent < warmUpNanos) {
      rounds = last < TRIAL_NANOS / 2 ? Math.multiplyExact(rounds, 2) : rounds;
      // Take the faster of two runs, so that one slow start is not mistaken for enough rounds.
      last = Math.min(work.nanosFor(rounds), work.nanosFor(rounds));
      spent += 2 * last;
    }
    int settled = rounds;
    long[] trials =
        LongStream.generate(() -> work.nanosFor(settled)).limit(TRIALS).sorted().toArray();
    return (double) trials[TRIALS / 2] / settled;
  }
}
