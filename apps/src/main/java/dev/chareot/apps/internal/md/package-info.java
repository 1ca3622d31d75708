/**
 * The {@code md} program: molecular dynamics in the manner of NAMD, in which patches own atoms and
 * computes calculate their forces.
 *
 * <p>This package reads the arguments, declares every input and output file before any is written,
 * and starts the simulation, or only describes it. It runs on the program's thread, and touches
 * files only on the leader.
 */
@NullMarked
package dev.chareot.apps.internal.md;

import org.jspecify.annotations.NullMarked;
