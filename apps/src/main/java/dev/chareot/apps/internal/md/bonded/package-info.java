/**
 * CHARMM's bonded forces, in double precision. Angles are in radians.
 *
 * <p>Every term stays finite when its atoms are collinear or coincide: a force whose direction is
 * undefined there is zero.
 *
 * <p>The program's thread builds the terms, and they never change afterwards. Workers evaluate them
 * inside a compute's entry method, several at once, each with its own scratch objects.
 */
@NullMarked
package dev.chareot.apps.internal.md.bonded;

import org.jspecify.annotations.NullMarked;
