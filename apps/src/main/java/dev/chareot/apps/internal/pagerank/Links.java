package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** The entry methods of the links that leave a run of pages. */
@TypeTag("pagerank.links")
interface Links {
  /** Sends the run's ranks along its links. */
  @MemberTag(1)
  void scatter(int step, @NoCopy double[] ranks);
}
