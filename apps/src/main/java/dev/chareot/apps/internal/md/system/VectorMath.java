package dev.chareot.apps.internal.md.system;

import java.util.Arrays;

/**
 * Arithmetic on vectors stored as x, y and z in arrays. The methods that return an array allocate,
 * so force loops avoid them.
 */
public final class VectorMath {
  private VectorMath() {}

  /** A copy of one atom's vector, from an array that has three values for each atom. */
  public static double[] at(double[] vectors, int atom) {
    return Arrays.copyOfRange(vectors, 3 * atom, 3 * atom + 3);
  }

  public static double dot(double[] u, double[] v) {
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  }

  /** The dot product of {@code u} with the vector that starts at {@code values[at]}. */
  public static double dot(double[] u, double[] values, int at) {
    return u[0] * values[at] + u[1] * values[at + 1] + u[2] * values[at + 2];
  }

  /** The dot product of two differences, {@code u[to] - u[from]} and {@code v[to] - v[from]}. */
  public static double dotOfDifferences(double[] u, double[] v, int from, int to) {
    return (u[to] - u[from]) * (v[to] - v[from])
        + (u[to + 1] - u[from + 1]) * (v[to + 1] - v[from + 1])
        + (u[to + 2] - u[from + 2]) * (v[to + 2] - v[from + 2]);
  }

  /** Adds a multiple of (x, y, z) to the vector that starts at {@code values[at]}. */
  public static void add(double[] values, int at, double factor, double x, double y, double z) {
    values[at] += factor * x;
    values[at + 1] += factor * y;
    values[at + 2] += factor * z;
  }

  /**
   * One over a square root. The root and the division do not wait for each other, which matters in
   * loops that are limited by their longest chain.
   */
  public static double inverseSqrt(double value) {
    return Math.sqrt(value) * (1 / value);
  }

  public static double norm(double[] v) {
    return Math.sqrt(dot(v, v));
  }

  public static double[] cross(double[] u, double[] v) {
    return new double[] {
      u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
    };
  }

  public static double[] scaled(double[] v, double factor) {
    return new double[] {factor * v[0], factor * v[1], factor * v[2]};
  }

  /** {@code u + factor * v}. */
  public static double[] plus(double[] u, double factor, double[] v) {
    return new double[] {u[0] + factor * v[0], u[1] + factor * v[1], u[2] + factor * v[2]};
  }

  /** The part of {@code u} at right angles to {@code v}; all of it if {@code v} is zero. */
  public static double[] rejection(double[] u, double[] v) {
    double squared = dot(v, v);
    return squared == 0 ? u : plus(u, -dot(u, v) / squared, v);
  }
}
