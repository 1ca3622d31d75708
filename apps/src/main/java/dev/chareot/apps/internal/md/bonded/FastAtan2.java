package dev.chareot.apps.internal.md.bonded;

/** Finds an angle from its sine and cosine, without the native call behind {@link Math#atan2}. */
final class FastAtan2 {
  /** Entry k of the tables describes the angle whose sine is {@code k / STEPS}. */
  private static final int STEPS = 32;

  private static final double[] ANGLES = new double[STEPS + 1];
  private static final double[] COSINES = new double[STEPS + 1];

  static {
    for (int step = 0; step <= STEPS; step++) {
      ANGLES[step] = StrictMath.asin((double) step / STEPS);
      COSINES[step] = StrictMath.cos(ANGLES[step]);
    }
  }

  private FastAtan2() {}

  /** The angle, from -π to π and good to 1e-14, of a point on the unit circle. */
  static double angle(double sin, double cos) {
    double up = Math.abs(sin);
    double across = Math.abs(cos);
    double acute = up <= across ? firstOctant(up, across) : Math.PI / 2 - firstOctant(across, up);
    double angle = cos < 0 ? Math.PI - acute : acute;
    return sin < 0 ? -angle : angle;
  }

  /**
   * Rotates back by the nearest tabulated angle, and finds the small remainder from four terms of
   * the arcsine series.
   */
  private static double firstOctant(double sin, double cos) {
    int step = Math.min((int) (sin * STEPS + 0.5), STEPS);
    double rest = sin * COSINES[step] - cos * (step * (1.0 / STEPS));
    double squared = rest * rest;
    double series = 1 + squared * (1.0 / 6 + squared * (3.0 / 40 + squared * (5.0 / 112)));
    return ANGLES[step] + rest * series;
  }
}
