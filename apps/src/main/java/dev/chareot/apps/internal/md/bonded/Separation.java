package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.Cell;

/** The vector between two atoms. One instance is reused for many terms, by one thread. */
final class Separation {
  /** Added to squared lengths before dividing by them; far below their rounding error. */
  static final double TINY = 1e-100;

  double x;
  double y;
  double z;

  private final Cell cell;

  /** A vector whose squared length is below this is its own nearest image. */
  private final double safeSquared;

  Separation(Cell cell) {
    double safe = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      if (cell.periodic(axis)) {
        safe = Math.min(safe, cell.length()[axis] / 2);
      }
    }
    this.cell = cell;
    this.safeSquared = safe * safe;
  }

  /** Becomes the nearest image of the vector between the atoms at two places in an array. */
  void measure(double[] positions, int from, int to) {
    x = positions[to] - positions[from];
    y = positions[to + 1] - positions[from + 1];
    z = positions[to + 2] - positions[from + 2];
    if (dot(this) > safeSquared) {
      x = cell.nearestImage(x, 0);
      y = cell.nearestImage(y, 1);
      z = cell.nearestImage(z, 2);
    }
  }

  void setToCross(Separation left, Separation right) {
    x = left.y * right.z - left.z * right.y;
    y = left.z * right.x - left.x * right.z;
    z = left.x * right.y - left.y * right.x;
  }

  double dot(Separation other) {
    return x * other.x + y * other.y + z * other.z;
  }

  /** Adds a multiple of this vector to one atom's force. */
  void addTo(double[] forces, int atom, double factor) {
    forces[atom] += factor * x;
    forces[atom + 1] += factor * y;
    forces[atom + 2] += factor * z;
  }

  /** Adds a multiple of this vector, and a multiple of another, to one atom's force. */
  void addTo(double[] forces, int atom, double factor, Separation other, double otherFactor) {
    forces[atom] += factor * x + otherFactor * other.x;
    forces[atom + 1] += factor * y + otherFactor * other.y;
    forces[atom + 2] += factor * z + otherFactor * other.z;
  }
}
