package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The entry methods of the chare that counts one processor's solutions. */
@TypeTag("queens.tally")
interface SolutionCounter {
  /** Adds this count to a reduction over all processors. */
  @MemberTag(1)
  void report(Callback<Long> total);
}
