package dev.chareot.apps.internal.md.system;

/**
 * Velocity reassignment: new velocities are drawn at each step that is a multiple of {@code every},
 * at a temperature that may be ramped.
 *
 * @param hold the temperature at which the ramp stops; 0 if it never does
 */
public record VelocityReassignment(int every, double kelvin, double increment, double hold) {
  public double kelvinAt(int step) {
    int draws = step / every;
    double ramped = kelvin + draws * increment;
    if (increment > 0) {
      return hold > 0 ? Math.min(ramped, hold) : ramped;
    }
    return Math.max(ramped, hold);
  }
}
