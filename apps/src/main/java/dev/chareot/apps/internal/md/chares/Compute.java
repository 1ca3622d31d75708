package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a compute, which calculates forces from the positions of its patches. */
@TypeTag("md.compute")
interface Compute {
  @MemberTag(1)
  void positions(int step, PatchPositions snapshot);

  /** Goes on from a pause, with a plan that has further steps. */
  @MemberTag(2)
  void extend(ReadOnly<SimulationPlan> next);
}
