package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;

/** Counts the solutions that extend a board, or hands each extension to a new chare. */
final class CountingChare extends Chare implements Branch {
  private final Board board;
  private final int grain;
  private final Group<Tally> tallies;

  CountingChare(Board board, int grain, Group<Tally> tallies) {
    this.board = board;
    this.grain = grain;
    this.tallies = tallies;
  }

  @Override
  protected void onCreate() {
    if (board.rows() < grain) {
      for (Board next : board.extensions()) {
        spawn(Branch.class, new CountingChare(next, grain, tallies));
      }
    } else {
      long solutions = board.countSolutions();
      tallies.local(TallyChare.class).add(solutions);
      declareLoad(1.0 + solutions);
    }
    destroy();
  }
}
