package dev.chareot.cli.internal.bench;

import java.util.stream.LongStream;

/** Times work once the compiler has settled. */
final class Timing {
  private static final long TRIAL_NANOS = 150_000_000;
  private static final long WARM_UP_NANOS = 2_000_000_000;
  private static final int TRIALS = 7;

  private Timing() {}

  /** Does some rounds, and returns the nanoseconds that they took. */
  @FunctionalInterface
  interface Work {
    long nanosFor(int rounds);
  }

  static double nanosPerRound(Work work) {
    return medianOfTrials(work, WARM_UP_NANOS);
  }

  /** For code that has just been timed with other parameters. */
  static double nanosPerWarmRound(Work work) {
    return medianOfTrials(work, 0);
  }

  private static double medianOfTrials(Work work, long warmUpNanos) {
    int rounds = 16;
    long spent = 0;
    long last = 0;
    while (last < TRIAL_NANOS / 2 || spent < warmUpNanos) {
      rounds = last < TRIAL_NANOS / 2 ? Math.multiplyExact(rounds, 2) : rounds;
      // The lesser of two, so that one slow start does not pass for enough rounds.
      last = Math.min(work.nanosFor(rounds), work.nanosFor(rounds));
      spent += 2 * last;
    }
    int settled = rounds;
    long[] trials =
        LongStream.generate(() -> work.nanosFor(settled)).limit(TRIALS).sorted().toArray();
    return (double) trials[TRIALS / 2] / settled;
  }
}
