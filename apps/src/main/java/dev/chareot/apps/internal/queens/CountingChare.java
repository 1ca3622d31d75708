package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** Counts the solutions that extend a board, or hands each extension to a new chare. */
@TypeTag("queens.counting-chare")
final class CountingChare extends Chare implements Branch {
  @MemberTag(1)
  private final Board board;

  @MemberTag(2)
  private final int grain;

  @MemberTag(3)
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
