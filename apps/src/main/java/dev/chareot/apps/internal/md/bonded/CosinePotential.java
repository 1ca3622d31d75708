package dev.chareot.apps.internal.md.bonded;

/** The potential {@code amplitude * (1 + cos(multiplicity * φ - phase))} of a torsion φ. */
public record CosinePotential(
    double amplitude, int multiplicity, double cosPhase, double sinPhase) {
  public static CosinePotential of(double amplitude, int multiplicity, double phase) {
    return new CosinePotential(
        amplitude, multiplicity, StrictMath.cos(phase), StrictMath.sin(phase));
  }
}
