package dev.chareot.apps.internal.md.system;

/**
 * A job that is ready to run.
 *
 * @param positions x, y and z of each atom, as given: not wrapped into the cell
 * @param velocities x, y and z of each atom, in Å/fs
 */
public record Simulation(
    MolecularSystem system,
    NonbondedSettings nonbonded,
    DynamicsSettings dynamics,
    double[] positions,
    double[] velocities) {}
