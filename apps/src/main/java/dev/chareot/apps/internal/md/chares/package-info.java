/**
 * The chares of a simulation, and the steps that they take together.
 *
 * <p>In step n each patch multicasts its positions to its computes and gets their forces back in a
 * section reduction. It then finishes the velocities of step n, reports, moves its atoms on to step
 * n + 1, and syncs. At the start of each cycle, neighbouring patches first exchange atoms.
 */
@NullMarked
package dev.chareot.apps.internal.md.chares;

import org.jspecify.annotations.NullMarked;
