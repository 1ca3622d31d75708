/**
 * The chares of a simulation, and the messages of each step.
 *
 * <p>In step n each patch multicasts its positions to its computes and gets their forces back in a
 * section reduction. With PME it also sends them to its spreader, which sends charge to the slabs
 * and gets potential back. With SMD the patches sum its centre of mass in a reduction. The patch
 * then completes the velocities of step n and reports to the controller. If the next move depends
 * on the whole system, it waits for the controller's command. It then moves its atoms on to step n
 * + 1, and syncs. At the start of each cycle, neighbouring patches first exchange atoms.
 *
 * <p>For one decomposition and kernel, the trajectory is the same to the last bit under any
 * mapping. {@code SimulationDriver}, {@code InitialDecomposition} and {@code SimulationChares} run
 * on the program's thread. The chares run on workers, one entry method at a time each.
 */
@NullMarked
package dev.chareot.apps.internal.md.chares;

import org.jspecify.annotations.NullMarked;
