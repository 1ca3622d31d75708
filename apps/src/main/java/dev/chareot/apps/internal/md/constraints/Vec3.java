package dev.chareot.apps.internal.md.constraints;

import dev.chareot.apps.internal.md.system.VectorMath;

/**
 * A temporary vector for SETTLE. It never escapes the method that makes it, so the compiler keeps
 * it in registers.
 */
record Vec3(double x, double y, double z) {
  /** The vector from the point at {@code values[from]} to that at {@code values[to]}. */
  static Vec3 between(double[] values, int from, int to) {
    return new Vec3(
        values[to] - values[from],
        values[to + 1] - values[from + 1],
        values[to + 2] - values[from + 2]);
  }

  double dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  Vec3 times(double factor) {
    return new Vec3(factor * x, factor * y, factor * z);
  }

  Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  Vec3 unit() {
    return times(VectorMath.inverseSqrt(dot(this)));
  }

  void addTo(double[] values, int at, double factor) {
    VectorMath.add(values, at, factor, x, y, z);
  }
}
