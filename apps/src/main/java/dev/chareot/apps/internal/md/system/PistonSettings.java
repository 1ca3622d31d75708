package dev.chareot.apps.internal.md.system;

/**
 * The settings of the Langevin piston barostat, which holds the pressure by scaling the cell.
 *
 * @param surfaceTension the target in the x-y plane, in dyn/cm, for all the cell's interfaces
 *     together
 * @param groupPressure whether it takes a heavy atom and its hydrogens as one particle
 */
public record PistonSettings(
    double targetBar,
    double surfaceTension,
    double periodFs,
    double decayFs,
    double kelvin,
    Coupling coupling,
    boolean groupPressure) {
  private static final int Z = 2;

  /** One dyn/cm in bar Å. */
  private static final double DYN_PER_CM = 100;

  /** The target pressure along an axis. Surface tension lowers it along x and y. */
  public double targetBarAlong(int axis, PeriodicCell cell) {
    return axis == Z || surfaceTension == 0
        ? targetBar
        : targetBar - DYN_PER_CM * surfaceTension / cell.vector(Z)[Z];
  }

  /** Which axes of the cell the barostat scales, and which of them it scales together. */
  public enum Coupling {
    /** All three axes by one factor. */
    ISOTROPIC,
    /** Each axis by its own factor. */
    FLEXIBLE,
    /** One factor for x and y, and another for z. */
    CONSTANT_RATIO,
    /** Only z. */
    CONSTANT_AREA
  }
}
