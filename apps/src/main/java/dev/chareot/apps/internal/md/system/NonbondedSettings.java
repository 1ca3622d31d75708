package dev.chareot.apps.internal.md.system;

import org.jspecify.annotations.Nullable;

/**
 * The cutoff, switching and PME settings of the nonbonded interactions.
 *
 * @param switching whether van der Waals energy is switched and, without PME, electrostatic energy
 *     shifted to reach zero at the cutoff; otherwise both are truncated
 * @param switchDistance where switching starts; below the cutoff, and unused without switching
 * @param pairListDistance at least the cutoff
 * @param scale14 the factor on the electrostatics of 1-4 pairs
 * @param forceSwitching whether the van der Waals force is switched instead of the energy; false
 *     without switching
 * @param tailCorrection how the energy and the pressure make up for the van der Waals energy that
 *     is left out
 * @param pme null where electrostatics end at the cutoff
 */
public record NonbondedSettings(
    double cutoff,
    boolean switching,
    double switchDistance,
    double pairListDistance,
    double scale14,
    double dielectric,
    boolean forceSwitching,
    TailCorrection tailCorrection,
    @Nullable PmeSettings pme) {}
