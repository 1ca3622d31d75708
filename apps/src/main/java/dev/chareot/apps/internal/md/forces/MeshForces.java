package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** PME's forces on a patch, three to an atom, and any slab's energy that came along with them. */
@TypeTag("md.mesh-forces")
@NoCopy
public record MeshForces(@MemberTag(1) float[] components, @MemberTag(2) Tally tally) {}
