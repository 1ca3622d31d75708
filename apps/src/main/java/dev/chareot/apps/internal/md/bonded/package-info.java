/**
 * CHARMM's bonded forces, in double precision.
 *
 * <p>Every term stays finite when its atoms are collinear or coincide: a force whose direction is
 * undefined there is zero. Angles are in radians.
 */
@NullMarked
package dev.chareot.apps.internal.md.bonded;

import org.jspecify.annotations.NullMarked;
