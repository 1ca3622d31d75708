package dev.chareot.runtime.internal.balancing;

/**
 * Adds up the time that uneven workers have lost since the last balancing, by cumulative sums
 * (Page, 1954), in which noise that comes and goes adds up to nothing.
 *
 * <p>One sum for each worker finds a small excess that lasts. Another follows whichever worker is
 * slowest, and finds a load that swings. Noise also makes some worker the slowest, so that sum
 * counts only what is beyond the imbalance limit.
 */
final class LostTimeMeter {
  /** A lasting excess counts if it is over this part of what the limit allows. */
  private static final double LASTING_PART = 0.5;

  private final double tolerance;
  private final Spell swinging = new Spell();
  private final Spell[] lasting;
  private Spell worst = swinging;
  private int unevenChecks;

  /** All time lost since the last balancing, and the time that has passed. */
  private double allLostNanos;

  private double allNanos;

  /** The checks since a cumulative sum was last 0. */
  private static final class Spell {
    double sum;
    double lostNanos;
    double nanos;

    void add(double lost, double allowance, long intervalNanos) {
      sum = Math.max(0, sum + lost - allowance);
      lostNanos = sum > 0 ? lostNanos + lost : 0;
      nanos = sum > 0 ? nanos + (double) intervalNanos : 0;
    }
  }

  LostTimeMeter(double imbalanceLimit, int workers) {
    tolerance = imbalanceLimit - 1;
    lasting = new Spell[workers];
    for (int worker = 0; worker < workers; worker++) {
      lasting[worker] = new Spell();
    }
  }

  void add(CheckInterval interval) {
    double allowance = tolerance * interval.evenNanos();
    double longest = 0;
    worst = swinging;
    for (double nanos : interval.workerNanos()) {
      longest = Math.max(longest, nanos - interval.evenNanos());
    }
    swinging.add(longest - allowance, 0, interval.nanos());
    for (int worker = 0; worker < lasting.length; worker++) {
      Spell spell = lasting[worker];
      spell.add(
          interval.workerNanos()[worker] - interval.evenNanos(),
          LASTING_PART * allowance,
          interval.nanos());
      worst = spell.lostNanos > worst.lostNanos ? spell : worst;
    }
    unevenChecks = longest > LASTING_PART * allowance ? unevenChecks + 1 : 0;
    allLostNanos += longest;
    allNanos += (double) interval.nanos();
  }

  double lostNanos() {
    return worst.lostNanos;
  }

  /** How many checks in a row have found the workers uneven. */
  int unevenChecks() {
    return unevenChecks;
  }

  /** The part of the time that is being lost now. */
  double currentRate() {
    return worst.nanos == 0 ? 0 : worst.lostNanos / worst.nanos;
  }

  /** The part of all the time since the last balancing that was lost. */
  double meanRate() {
    return allNanos == 0 ? 0 : allLostNanos / allNanos;
  }
}
