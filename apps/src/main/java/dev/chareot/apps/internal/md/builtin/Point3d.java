package dev.chareot.apps.internal.md.builtin;

import java.util.Random;

/** A position or a direction. */
record Point3d(double x, double y, double z) {
  /** A vector whose components are normally distributed about 0. */
  static Point3d gaussian(Random random, double spread) {
    return new Point3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
        .times(spread);
  }

  Point3d plus(Point3d other) {
    return new Point3d(x + other.x, y + other.y, z + other.z);
  }

  Point3d minus(Point3d other) {
    return plus(other.times(-1));
  }

  Point3d times(double factor) {
    return new Point3d(factor * x, factor * y, factor * z);
  }

  double length() {
    return Math.sqrt(x * x + y * y + z * z);
  }

  Point3d unit() {
    return times(1 / length());
  }
}
