package dev.chareot.apps.internal.md.system;

/**
 * How the atoms are advanced and reported.
 *
 * @param firstStep the number that the log gives to the starting coordinates
 * @param lastStep the number of the step to end at, counted as {@code firstStep} is
 * @param margin extra room in each patch, in Å
 * @param outputEnergies the number of steps between lines of energies
 * @param removeDrift whether the centre of mass starts at rest, which takes three degrees of
 *     freedom
 */
public record DynamicsSettings(
    double timestepFs,
    int firstStep,
    int lastStep,
    int stepsPerCycle,
    double margin,
    int outputEnergies,
    boolean removeDrift) {}
