package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The earliest solution known in one JVM. Every worker there reads it and may improve it. */
@TypeTag("queens.bound-chare")
final class BoundChare extends Chare implements Bound {
  @MemberTag(1)
  private volatile Solution best = Solution.NONE;

  /** Whether a branch of this rank could still hold an earlier solution. */
  boolean admits(long rank) {
    return rank < best.rank();
  }

  @Override
  public synchronized void offer(Solution solution) {
    if (admits(solution.rank())) {
      best = solution;
    }
  }

  @Override
  public void report(Callback<Solution> answer) {
    answer.send(best);
  }
}
