package dev.chareot.apps.internal.md.vector;

import java.util.function.DoubleUnaryOperator;

/** Fits polynomials at the Chebyshev nodes, which keeps the largest error near its minimum. */
final class ChebyshevFit {
  private ChebyshevFit() {}

  /** Fits a function from -1 to 1, and returns the coefficients from the constant term up. */
  static double[] fit(DoubleUnaryOperator function, int terms) {
    double[] powers = new double[terms];
    double[] previous = new double[terms];
    double[] current = new double[terms];
    current[0] = 1;
    for (int degree = 0; degree < terms; degree++) {
      double weight = weight(function, degree, terms);
      double[] next = new double[terms];
      for (int power = 0; power < terms; power++) {
        powers[power] += weight * current[power];
        double raised = power == 0 ? 0 : current[power - 1];
        next[power] = (degree == 0 ? raised : 2 * raised) - previous[power];
      }
      previous = current;
      current = next;
    }
    return powers;
  }

  private static double weight(DoubleUnaryOperator function, int degree, int terms) {
    double sum = 0;
    for (int point = 0; point < terms; point++) {
      double angle = Math.PI * (point + 0.5) / terms;
      sum += function.applyAsDouble(StrictMath.cos(angle)) * StrictMath.cos(degree * angle);
    }
    return (degree == 0 ? sum : 2 * sum) / terms;
  }
}
