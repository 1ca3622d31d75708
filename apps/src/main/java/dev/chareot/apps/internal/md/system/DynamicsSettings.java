package dev.chareot.apps.internal.md.system;

/**
 * The integrator's settings, which are the same in every stage.
 *
 * @param margin extra room in each patch, in Å
 * @param removeDrift whether the centre of mass starts at rest
 * @param momentumRemoval how it is kept at rest, at the steps that have PME's forces
 * @param nonbondedEvery the steps between short-range nonbonded forces
 * @param fullElectEvery the steps between PME's long-range forces; a multiple of {@code
 *     nonbondedEvery} that divides {@code stepsPerCycle}
 * @param hydrogenGroups false where NAMD makes each atom a group of its own
 * @param seed for every random number
 */
public record DynamicsSettings(
    double timestepFs,
    int stepsPerCycle,
    double margin,
    boolean removeDrift,
    MomentumRemoval momentumRemoval,
    int nonbondedEvery,
    int fullElectEvery,
    RigidBondSettings rigidBonds,
    boolean hydrogenGroups,
    long seed) {}
