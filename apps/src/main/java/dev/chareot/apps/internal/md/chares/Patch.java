package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.dynamics.ControlCommand;
import dev.chareot.apps.internal.md.dynamics.PatchGroupForce;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PmeForces;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a patch, which owns the atoms in one box of space. */
@TypeTag("md.patch")
interface Patch {
  /** Receives the atoms that have moved here from a neighbouring patch. */
  @MemberTag(1)
  void migrateAtoms(int step, int from, AtomSet atoms);

  /** Receives the sum of the computes' forces for this step. */
  @MemberTag(2)
  void forces(PatchForces total);

  @MemberTag(3)
  void pmeForces(PmeForces forces);

  /** Receives the controller's answer to the latest report. */
  @MemberTag(4)
  void command(ControlCommand command);

  /** Receives the sum of every patch's {@link PatchGroupForce#shareOfCentre}. */
  @MemberTag(5)
  void groupCentre(long[] centre);

  /** Goes on from a pause, with a plan that has further stages. */
  @MemberTag(6)
  void extend(ReadOnly<SimulationPlan> next);
}
