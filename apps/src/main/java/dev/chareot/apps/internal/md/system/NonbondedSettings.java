package dev.chareot.apps.internal.md.system;

/**
 * The form of the nonbonded interactions.
 *
 * @param switching whether van der Waals energy is switched and electrostatic energy shifted to
 *     reach zero at the cutoff; otherwise both are truncated
 * @param switchDistance where switching starts; below the cutoff, and unused without switching
 * @param pairListDistance at least the cutoff
 * @param scale14 the factor on the electrostatics of 1-4 pairs
 */
public record NonbondedSettings(
    double cutoff,
    boolean switching,
    double switchDistance,
    double pairListDistance,
    double scale14,
    double dielectric) {}
