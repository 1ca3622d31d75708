package dev.chareot.benchmarks.internal.messaging;

/**
 * Counts the messages that a chare or actor receives in each round. A neighbour is never more than
 * one round ahead, so two counters are enough.
 */
final class RoundCounter {
  private final int[] received = new int[2];
  private final int perRound;
  private int round;

  RoundCounter(int perRound) {
    this.perRound = perRound;
  }

  int round() {
    return round;
  }

  void count(int ofRound) {
    received[ofRound & 1]++;
  }

  /** Moves on if the current round is complete, and says whether it did. */
  boolean advance() {
    if (received[round & 1] < perRound) {
      return false;
    }
    received[round++ & 1] = 0;
    return true;
  }
}
