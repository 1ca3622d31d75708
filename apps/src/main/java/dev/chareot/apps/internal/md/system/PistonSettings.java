package dev.chareot.apps.internal.md.system;

/** The settings of the Langevin piston barostat, which holds the pressure by scaling the cell. */
public record PistonSettings(
    double targetBar, double periodFs, double decayFs, double kelvin, Coupling coupling) {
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
