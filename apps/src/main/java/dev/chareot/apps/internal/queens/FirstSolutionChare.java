package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * Searches for the first solution that extends a board. Earlier boards have priority, and their
 * solutions prune later ones.
 */
@TypeTag("queens.seeking-chare")
final class FirstSolutionChare extends Chare implements SearchBranch {
  @MemberTag(1)
  private final PartialBoard board;

  @MemberTag(2)
  private final int grain;

  @MemberTag(3)
  private final Group<BestSolution> bounds;

  FirstSolutionChare(PartialBoard board, int grain, Group<BestSolution> bounds) {
    this.board = board;
    this.grain = grain;
    this.bounds = bounds;
  }

  @Override
  protected void onCreate() {
    BestSolutionChare bound = bounds.local(BestSolutionChare.class);
    long rank = board.rank();
    if (board.rows() == grain) {
      board.firstSolution(() -> bound.admits(rank)).ifPresent(columns -> announce(bound, columns));
    } else if (bound.admits(rank)) {
      for (PartialBoard next : board.extensions()) {
        spawn(SearchBranch.class, new FirstSolutionChare(next, grain, bounds), next.rank());
      }
    }
    declareLoad(1);
    destroy();
  }

  private void announce(BestSolutionChare local, int[] columns) {
    RankedSolution solution = new RankedSolution(board.rank(), columns);
    // A worker that is deep in a search takes no messages, so this JVM's bound is updated by a
    // direct call.
    local.offer(solution);
    bounds.all().offer(solution);
  }
}
