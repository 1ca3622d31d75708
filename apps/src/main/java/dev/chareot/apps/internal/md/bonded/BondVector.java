package dev.chareot.apps.internal.md.bonded;

/** The vector between two atoms. One instance is reused for many terms, by one thread. */
final class BondVector {
  /** Added to squared lengths before dividing by them; far below their rounding error. */
  static final double TINY = 1e-100;

  double x;
  double y;
  double z;

  /**
   * Sets this to the vector from the atom at {@code positions[from]} to that at {@code
   * positions[to]}.
   */
  void measure(double[] positions, int from, int to) {
    x = positions[to] - positions[from];
    y = positions[to + 1] - positions[from + 1];
    z = positions[to + 2] - positions[from + 2];
  }

  void setToCross(BondVector left, BondVector right) {
    x = left.y * right.z - left.z * right.y;
    y = left.z * right.x - left.x * right.z;
    z = left.x * right.y - left.y * right.x;
  }

  double dot(BondVector other) {
    return x * other.x + y * other.y + z * other.z;
  }

  /** Adds a multiple of this vector to one atom's force. */
  void addTo(double[] forces, int atom, double factor) {
    forces[atom] += factor * x;
    forces[atom + 1] += factor * y;
    forces[atom + 2] += factor * z;
  }

  /** Adds a multiple of this vector, and a multiple of another, to one atom's force. */
  void addTo(double[] forces, int atom, double factor, BondVector other, double otherFactor) {
    forces[atom] += factor * x + otherFactor * other.x;
    forces[atom + 1] += factor * y + otherFactor * other.y;
    forces[atom + 2] += factor * z + otherFactor * other.z;
  }
}
