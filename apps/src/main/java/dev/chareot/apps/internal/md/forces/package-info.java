/**
 * What patches and computes send each other: positions one way, and forces in fixed point the
 * other.
 */
@NullMarked
package dev.chareot.apps.internal.md.forces;

import org.jspecify.annotations.NullMarked;
