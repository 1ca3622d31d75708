package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.pme.GridPlanes;
import dev.chareot.apps.internal.md.pme.TransposeBlock;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;

/** The entry methods of one of PME's slabs. */
@TypeTag("md.slab")
interface PmeSlab {
  @MemberTag(1)
  void charges(int step, GridPlanes planes);

  /** Receives a block of the forward transpose. */
  @MemberTag(2)
  void forwardTranspose(int step, TransposeBlock block);

  /** Receives a block of the backward transpose. */
  @MemberTag(3)
  void backwardTranspose(int step, TransposeBlock block);

  /** Goes on from a pause, with a plan that has further steps. */
  @MemberTag(4)
  void extend(ReadOnly<SimulationPlan> next);
}
