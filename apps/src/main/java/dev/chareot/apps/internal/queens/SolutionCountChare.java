package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * Counts the solutions that extend a board or, above the grain size, spawns a chare for each
 * extension.
 */
@TypeTag("queens.counting-chare")
final class SolutionCountChare extends Chare implements SearchBranch {
  @MemberTag(1)
  private final PartialBoard board;

  @MemberTag(2)
  private final int grain;

  @MemberTag(3)
  private final Group<SolutionCounter> counters;

  SolutionCountChare(PartialBoard board, int grain, Group<SolutionCounter> counters) {
    this.board = board;
    this.grain = grain;
    this.counters = counters;
  }

  @Override
  protected void onCreate() {
    if (board.rows() < grain) {
      for (PartialBoard next : board.extensions()) {
        spawn(SearchBranch.class, new SolutionCountChare(next, grain, counters));
      }
    } else {
      long solutions = board.countSolutions();
      counters.local(SolutionCounterChare.class).add(solutions);
      declareLoad(1.0 + solutions);
    }
    destroy();
  }
}
