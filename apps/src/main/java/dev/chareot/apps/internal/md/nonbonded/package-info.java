/**
 * Van der Waals and electrostatic forces: their form, the plain kernel, and the choice of kernel.
 */
@NullMarked
package dev.chareot.apps.internal.md.nonbonded;

import org.jspecify.annotations.NullMarked;
