package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a JVM's best solution so far. */
@TypeTag("queens.bound")
interface Bound {
  /** Keeps a solution if it is the earliest yet. */
  @MemberTag(1)
  void offer(Solution solution);

  /** Sends the earliest solution. */
  @MemberTag(2)
  void report(Callback<Solution> answer);
}
