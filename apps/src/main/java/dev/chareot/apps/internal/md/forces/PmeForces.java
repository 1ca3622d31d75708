package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/**
 * PME's reciprocal-space forces on a patch, three components for each atom, and the energy of any
 * slab that reports through this patch.
 */
@TypeTag("md.mesh-forces")
@NoCopy
public record PmeForces(@MemberTag(1) float[] components, @MemberTag(2) EnergySum energySum) {}
