package dev.chareot.runtime.internal.invocation;

/**
 * Whether an entry method is so brief that timing each call would cost a good part of it. Calls to
 * such a method count at its mean time, and a random few are timed to see that it stays brief.
 *
 * <p>Workers share this without a lock: a lost update only changes how often the clock is read.
 */
public final class CallTimeSampler {
  private static final long BRIEF_NANOS = 3_000;
  private static final int FEWEST_CALLS_TO_TRUST = 512;
  private static final int MOST_CALLS_TO_TRUST = 1 << 24;
  private static final double WEIGHT_OF_A_CALL = 1.0 / 32;

  /** About the least that a call takes. */
  private static final int NANOS_PER_CALL = 64;

  private int callsToTrust = FEWEST_CALLS_TO_TRUST;
  private boolean uneven;
  private double meanNanos;

  public boolean isBrief() {
    return callsToTrust <= 0 && !uneven;
  }

  public double meanNanos() {
    return meanNanos;
  }

  /** The method completes gathers or ends steps, so a few of its calls may hold all its work. */
  public void markUneven() {
    if (!uneven) {
      uneven = true;
    }
  }

  /** Notes a timed call. A long one is forgotten only after brief ones that take as long. */
  public void note(long nanos) {
    if (nanos >= BRIEF_NANOS) {
      long calls = Math.min(MOST_CALLS_TO_TRUST, FEWEST_CALLS_TO_TRUST + nanos / NANOS_PER_CALL);
      if (calls > callsToTrust) {
        callsToTrust = (int) calls;
      }
    } else if (callsToTrust > 0 && !uneven) {
      callsToTrust--;
      meanNanos += WEIGHT_OF_A_CALL * ((double) nanos - meanNanos);
    }
  }
}
