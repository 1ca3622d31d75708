package dev.chareot.apps.internal.md.bonded;

/**
 * The potential of three atoms in a row.
 *
 * @param ureyBradley acts on the distance between the outer atoms
 */
public record Bend(Spring angle, Spring ureyBradley) {
  public boolean slack() {
    return angle.slack() && ureyBradley.slack();
  }
}
