package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.pme.Planes;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a spreader, which is a patch's link to PME's slabs. */
@TypeTag("md.spreader")
interface Spreader {
  @MemberTag(1)
  void positions(int step, Snapshot snapshot);

  /** Takes one slab's answer, and any energy that the slab wants passed on. */
  @MemberTag(2)
  void potential(int step, Planes planes, @NoCopy Tally tally);
}
