package dev.chareot.apps.internal.pagerank;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** The entry methods of the chare that holds a page block's outgoing links. */
@TypeTag("pagerank.links")
interface OutLinks {
  /** Sends the block's ranks along its links. */
  @MemberTag(1)
  void scatter(int step, @NoCopy double[] ranks);
}
