package dev.chareot.runtime.internal.balancing;

/**
 * Adds up the time that uneven workers have lost since the last balancing. It is a cumulative sum
 * (Page, 1954): time within the imbalance limit counts against it, so noise that comes and goes
 * adds up to nothing.
 */
final class LostTimeMeter {
  private final double imbalanceLimit;

  /** The sum, and the time and the checks since it was last 0. */
  private double lostNanos;

  private long spellNanos;
  private int spellChecks;

  /** All time lost since the last balancing, and the time that has passed. */
  private double allLostNanos;

  private long allNanos;

  LostTimeMeter(double imbalanceLimit) {
    this.imbalanceLimit = imbalanceLimit;
  }

  void add(CheckInterval interval) {
    double lost = interval.slowestNanos() - imbalanceLimit * interval.evenNanos();
    lostNanos = Math.max(0, lostNanos + lost);
    spellNanos = lostNanos > 0 ? spellNanos + interval.nanos() : 0;
    spellChecks = lost > 0 ? spellChecks + 1 : 0;
    allLostNanos += Math.max(0, lost);
    allNanos += interval.nanos();
  }

  double lostNanos() {
    return lostNanos;
  }

  /** How many checks in a row have found the workers uneven. */
  int unevenChecks() {
    return spellChecks;
  }

  /** The part of the time that is being lost now. */
  double currentRate() {
    return spellNanos == 0 ? 0 : lostNanos / spellNanos;
  }

  /** The part of all the time since the last balancing that was lost. */
  double meanRate() {
    return allNanos == 0 ? 0 : allLostNanos / allNanos;
  }
}
