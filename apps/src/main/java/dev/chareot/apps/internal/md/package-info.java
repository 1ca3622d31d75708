/**
 * Molecular dynamics in the manner of NAMD: patches own atoms, and computes work out their forces.
 */
@NullMarked
package dev.chareot.apps.internal.md;

import org.jspecify.annotations.NullMarked;
