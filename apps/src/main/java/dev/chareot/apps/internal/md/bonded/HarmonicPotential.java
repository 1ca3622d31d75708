package dev.chareot.apps.internal.md.bonded;

/**
 * The harmonic potential {@code forceConstant * (x - equilibrium)²} of a distance or an angle x.
 */
public record HarmonicPotential(double forceConstant, double equilibrium) {
  public static final HarmonicPotential NONE = new HarmonicPotential(0, 0);

  public boolean isZero() {
    return forceConstant == 0;
  }
}
