package dev.chareot.cli.internal.bench;

/** Counts a member's messages. A neighbour is never more than one round ahead, so two counts do. */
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
