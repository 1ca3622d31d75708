package dev.chareot.apps.internal.md.builtin;

import java.util.Random;

/** A position or a direction. */
record Point(double x, double y, double z) {
  /** A vector whose components are normally distributed about 0. */
  static Point scatter(Random random, double spread) {
    return new Point(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
        .times(spread);
  }

  Point plus(Point other) {
    return new Point(x + other.x, y + other.y, z + other.z);
  }

  Point minus(Point other) {
    return plus(other.times(-1));
  }

  Point times(double factor) {
    return new Point(factor * x, factor * y, factor * z);
  }

  double length() {
    return Math.sqrt(x * x + y * y + z * z);
  }

  Point unit() {
    return times(1 / length());
  }
}
