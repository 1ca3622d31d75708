package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.TypeTag;

/**
 * Counts the solutions found on one processor. Branches call it directly, so counting takes no
 * messages.
 */
@TypeTag("queens.tally-chare")
final class SolutionCounterChare extends Chare implements SolutionCounter {
  @MemberTag(1)
  private long solutions;

  void add(long found) {
    solutions += found;
  }

  @Override
  public void report(Callback<Long> total) {
    contribute(Reducers.SUM_LONG, solutions, total);
  }
}
