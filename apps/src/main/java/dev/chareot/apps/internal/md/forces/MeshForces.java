package dev.chareot.apps.internal.md.forces;

import dev.chareot.runtime.NoCopy;

/** PME's forces on a patch, three to an atom, and any slab's energy that came along with them. */
@NoCopy
public record MeshForces(float[] components, Tally tally) {}
