package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.pme.Block;
import dev.chareot.apps.internal.md.pme.Planes;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The entry methods of one of PME's slabs. */
@TypeTag("md.slab")
interface Slab {
  @MemberTag(1)
  void charges(int step, Planes planes);

  /** Takes a block of the forward transpose. */
  @MemberTag(2)
  void spectrum(int step, Block block);

  /** Takes a block of the backward transpose. */
  @MemberTag(3)
  void solved(int step, Block block);
}
