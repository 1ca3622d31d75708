package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * The entry methods of the chare that holds a JVM's best solution so far, which is the search's
 * bound.
 */
@TypeTag("queens.bound")
interface BestSolution {
  /** Keeps a solution if it is the earliest yet. */
  @MemberTag(1)
  void offer(RankedSolution solution);

  /** Sends the earliest solution. */
  @MemberTag(2)
  void report(Callback<RankedSolution> answer);
}
