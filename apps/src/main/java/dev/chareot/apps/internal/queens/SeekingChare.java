package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * Seeks the first solution that extends a board. Earlier boards run first, and prune later ones.
 */
@TypeTag("queens.seeking-chare")
final class SeekingChare extends Chare implements Branch {
  @MemberTag(1)
  private final Board board;

  @MemberTag(2)
  private final int grain;

  @MemberTag(3)
  private final Group<Bound> bounds;

  SeekingChare(Board board, int grain, Group<Bound> bounds) {
    this.board = board;
    this.grain = grain;
    this.bounds = bounds;
  }

  @Override
  protected void onCreate() {
    BoundChare bound = bounds.local(BoundChare.class);
    long rank = board.rank();
    if (board.rows() == grain) {
      board.firstSolution(() -> bound.admits(rank)).ifPresent(columns -> announce(bound, columns));
    } else if (bound.admits(rank)) {
      for (Board next : board.extensions()) {
        spawn(Branch.class, new SeekingChare(next, grain, bounds), next.rank());
      }
    }
    declareLoad(1);
    destroy();
  }

  private void announce(BoundChare local, int[] columns) {
    Solution solution = new Solution(board.rank(), columns);
    // A worker deep in a search takes no messages, so this JVM hears by a plain call.
    local.offer(solution);
    bounds.all().offer(solution);
  }
}
