package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The earliest solution known in one JVM. Every worker there reads it and may improve it. */
@TypeTag("queens.bound-chare")
final class BestSolutionChare extends Chare implements BestSolution {
  @MemberTag(1)
  private volatile RankedSolution best = RankedSolution.NONE;

  /** Whether a branch of this rank could still hold an earlier solution. */
  boolean admits(long rank) {
    return rank < best.rank();
  }

  @Override
  public synchronized void offer(RankedSolution solution) {
    if (admits(solution.rank())) {
      best = solution;
    }
  }

  @Override
  public void report(Callback<RankedSolution> answer) {
    answer.send(best);
  }
}
