package dev.chareot.apps.internal.md.bonded;

/** The potential {@code stiffness * (x - rest)²} of a distance or an angle x. */
public record Spring(double stiffness, double rest) {
  public static final Spring NONE = new Spring(0, 0);

  public boolean slack() {
    return stiffness == 0;
  }
}
