package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a compute. */
@TypeTag("md.compute")
interface Compute {
  @MemberTag(1)
  void positions(int step, Snapshot snapshot);
}
