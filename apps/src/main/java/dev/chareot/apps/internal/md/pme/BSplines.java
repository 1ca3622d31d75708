package dev.chareot.apps.internal.md.pme;

import java.util.Arrays;

/** Cardinal B-splines, which give the weights of a charge at consecutive grid points. */
final class BSplines {
  /** Below this, a squared modulus is the zero that an odd order has at the highest frequency. */
  private static final double VANISHING = 1e-7;

  private BSplines() {}

  /**
   * Writes the weights of {@code order} points, and their derivatives.
   *
   * @param past how far the charge is past a grid point, from 0 to 1
   */
  static void computeWeights(int order, float past, float[] weights, float[] slopes, int at) {
    weights[at] = 1;
    for (int points = 2; points <= order; points++) {
      float before = 0;
      float scale = 1f / (points - 1);
      for (int i = 0; i < points; i++) {
        float own = i < points - 1 ? weights[at + i] : 0;
        weights[at + i] = scale * ((past + points - 1 - i) * before + (i + 1 - past) * own);
        slopes[at + i] = before - own;
        before = own;
      }
    }
  }

  /**
   * For each frequency, one over the squared B-spline modulus. This factor on the energy undoes the
   * splines' smoothing.
   */
  static double[] inverseModuli(int order, int points) {
    float[] weights = new float[order];
    computeWeights(order, 0, weights, new float[order], 0);
    double[] squared = new double[points];
    for (int frequency = 0; frequency < points; frequency++) {
      double real = 0;
      double imaginary = 0;
      for (int i = 0; i < order; i++) {
        double angle = 2 * Math.PI * frequency * i / points;
        real += weights[i] * StrictMath.cos(angle);
        imaginary += weights[i] * StrictMath.sin(angle);
      }
      squared[frequency] = real * real + imaginary * imaginary;
    }
    double[] factors = new double[points];
    Arrays.setAll(factors, i -> 1 / (squared[i] < VANISHING ? squared[i - 1] : squared[i]));
    return factors;
  }
}
