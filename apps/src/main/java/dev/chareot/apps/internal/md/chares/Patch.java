package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.AtomSet;
import dev.chareot.apps.internal.md.dynamics.Directive;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.MeshForces;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a patch. */
@TypeTag("md.patch")
interface Patch {
  /** Takes the atoms that a neighbour has given up. */
  @MemberTag(1)
  void immigrants(int step, int from, AtomSet atoms);

  /** Takes the sum of the computes' forces of this step. */
  @MemberTag(2)
  void forces(Forces total);

  @MemberTag(3)
  void meshForces(MeshForces forces);

  /** Takes the controller's answer to the latest report. */
  @MemberTag(4)
  void proceed(Directive directive);
}
