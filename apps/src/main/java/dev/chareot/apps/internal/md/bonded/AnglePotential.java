package dev.chareot.apps.internal.md.bonded;

/**
 * The parameters of an angle term.
 *
 * @param ureyBradley acts on the distance between the outer atoms
 */
public record AnglePotential(HarmonicPotential angle, HarmonicPotential ureyBradley) {
  public boolean isZero() {
    return angle.isZero() && ureyBradley.isZero();
  }
}
