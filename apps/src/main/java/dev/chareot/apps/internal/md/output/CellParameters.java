package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * A cell as crystallographers give it, by three lengths and three angles. Alpha is the angle
 * between b and c.
 */
record CellParameters(
    double a, double b, double c, double cosAlpha, double cosBeta, double cosGamma) {
  static CellParameters of(PeriodicCell cell) {
    double[] length = cell.length();
    return new CellParameters(
        length[0],
        length[1],
        length[2],
        cosine(cell, 1, 2),
        cosine(cell, 0, 2),
        cosine(cell, 0, 1));
  }

  private static double cosine(PeriodicCell cell, int first, int second) {
    double[] length = cell.length();
    return VectorMath.dot(cell.vector(first), cell.vector(second))
        / (length[first] * length[second]);
  }
}
