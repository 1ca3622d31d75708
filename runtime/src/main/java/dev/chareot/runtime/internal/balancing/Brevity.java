package dev.chareot.runtime.internal.balancing;

/**
 * Whether an entry method is so brief that timing each call would cost a good part of it. Such a
 * method is timed in a random share of its calls, which count for the rest.
 *
 * <p>Workers share this without a lock: a lost update only changes how often the clock is read.
 */
public final class Brevity {
  /** One call in this many is timed. */
  public static final int SAMPLE_EVERY = 16;

  private static final long BRIEF_NANOS = 3_000;
  private static final int FEWEST_CALLS_TO_TRUST = 512;
  private static final int MOST_CALLS_TO_TRUST = 1 << 24;

  /** About the least that a call takes. */
  private static final int NANOS_PER_CALL = 64;

  private int callsToTrust = FEWEST_CALLS_TO_TRUST;

  public boolean isBrief() {
    return callsToTrust <= 0;
  }

  /**
   * Notes a timed call, and returns the time that it stands for. A long call is forgotten only
   * after brief ones that take as long, so a method whose load is in rare long calls stays exact.
   */
  public long weigh(long nanos, boolean sampled) {
    if (nanos >= BRIEF_NANOS) {
      long calls = Math.min(MOST_CALLS_TO_TRUST, FEWEST_CALLS_TO_TRUST + nanos / NANOS_PER_CALL);
      if (calls > callsToTrust) {
        callsToTrust = (int) calls;
      }
    } else if (callsToTrust > 0) {
      callsToTrust--;
    }
    return sampled ? nanos * SAMPLE_EVERY : nanos;
  }
}
