package dev.chareot.apps.internal.md.system;

/**
 * The positions, velocities and cell at one step: a frame of a trajectory, or the contents of
 * restart files.
 *
 * @param step the number that the log gives to these coordinates
 * @param positions x, y and z of each atom; never wrapped, so an atom's path is continuous
 * @param velocities x, y and z of each atom at the same time, in Å/fs
 * @param strainRate the piston's rate along x, y and z, in 1/fs
 */
public record SystemState(
    int step, double[] positions, double[] velocities, PeriodicCell cell, double[] strainRate) {}
