package dev.chareot.apps.internal.queens;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a processor's count. */
@TypeTag("queens.tally")
interface Tally {
  /** Adds this count to a reduction over all processors. */
  @MemberTag(1)
  void report(Callback<Long> total);
}
