package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.pme.GridPlanes;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a charge spreader, which connects one patch to PME's slabs. */
@TypeTag("md.spreader")
interface ChargeSpreader {
  @MemberTag(1)
  void positions(int step, PatchPositions snapshot);

  /**
   * Receives the potential from one slab, and any energy that the slab reports through this patch.
   */
  @MemberTag(2)
  void potential(int step, GridPlanes planes, @NoCopy EnergySum energySum);

  /** Goes on from a pause, with a plan that has further steps. */
  @MemberTag(3)
  void extend(ReadOnly<SimulationPlan> next);
}
