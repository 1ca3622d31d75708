package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Reducers;

/** The solutions found on one processor, so that counting them takes no messages. */
final class TallyChare extends Chare implements Tally {
  private long solutions;

  void add(long found) {
    solutions += found;
  }

  @Override
  public void report(Callback<Long> total) {
    contribute(Reducers.SUM_LONG, solutions, total);
  }
}
