package dev.chareot.apps.internal.md.system;

/**
 * A uniform electric field, {@code amplitude * cos(2π * frequency * t - phase)}.
 *
 * @param amplitude in kcal/mol/Å/e, or in kcal/mol/e where it is {@link
 *     ElectricFieldForces#normalized() normalized}
 */
public record ElectricField(double[] amplitude, double frequencyPerPs, double phaseDegrees) {
  double[] at(double timeFs) {
    double turns = frequencyPerPs * timeFs * PhysicalConstants.PS_PER_FS;
    return VectorMath.scaled(
        amplitude, StrictMath.cos(2 * Math.PI * turns - Math.toRadians(phaseDegrees)));
  }
}
