package dev.chareot.runtime.internal.invocation;

/**
 * Decides whether an entry method is so brief that reading the clock at each call would distort it.
 * Calls to such a method count at its mean time, and a random few are timed to see that it stays
 * brief.
 *
 * <p>Workers share this without a lock: a lost update only changes how often the clock is read.
 */
public final class CallTimeSampler {
  private static final long BRIEF_NANOS = 3_000;
  private static final int MIN_CALLS_TO_TRUST = 512;
  private static final int MAX_CALLS_TO_TRUST = 1 << 24;
  private static final double WEIGHT_OF_A_CALL = 1.0 / 32;

  /** An estimate of the shortest time that a call takes. */
  private static final int NANOS_PER_CALL = 64;

  private int callsToTrust = MIN_CALLS_TO_TRUST;
  private boolean uneven;
  private double meanNanos;

  public boolean isBrief() {
    return callsToTrust <= 0 && !uneven;
  }

  public double meanNanos() {
    return meanNanos;
  }

  /**
   * Has every call timed from now on. A method that completes gathers or ends steps may do all its
   * work in a few calls, which sampling would miss.
   */
  public void markUneven() {
    if (!uneven) {
      uneven = true;
    }
  }

  /**
   * Notes a timed call. After a long call, the method counts as brief again only once brief calls
   * have taken as long in all.
   */
  public void note(long nanos) {
    if (nanos >= BRIEF_NANOS) {
      long calls = Math.min(MAX_CALLS_TO_TRUST, MIN_CALLS_TO_TRUST + nanos / NANOS_PER_CALL);
      if (calls > callsToTrust) {
        callsToTrust = (int) calls;
      }
    } else if (callsToTrust > 0 && !uneven) {
      callsToTrust--;
      meanNanos += WEIGHT_OF_A_CALL * ((double) nanos - meanNanos);
    }
  }
}
