package dev.chareot.apps.internal.md.vector;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * A ratio of polynomials, with coefficients from the constant term up. It fits a decaying function
 * with far fewer terms than a single polynomial needs.
 */
record RationalFit(double[] numerator, double[] denominator) {
  private static final int POINTS = 64;

  /**
   * A slight ridge regularisation, which settles the coefficients that a flat function leaves
   * undetermined.
   */
  private static final double RIDGE = 1e-11;

  private static final double NEGLIGIBLE = 1e-9;

  /** How many coefficients each polynomial has. */
  record Terms(int numerator, int denominator) {}

  /**
   * Fits from 0 to 1 by Sanathanan and Koerner's method: least squares with the denominator
   * multiplied out, and then again with the first fit's denominator divided back in.
   */
  static RationalFit fit(DoubleUnaryOperator function, Terms terms) {
    RationalFit rough = fit(function, terms.numerator, terms.denominator, new double[] {1});
    return fit(function, terms.numerator, terms.denominator, rough.denominator);
  }

  private static RationalFit fit(
      DoubleUnaryOperator function, int numeratorTerms, int denominatorTerms, double[] divisor) {
    int unknowns = numeratorTerms + denominatorTerms - 1;
    double[][] columns = new double[unknowns + 1][POINTS + unknowns];
    for (int point = 0; point < POINTS; point++) {
      double x = (1 + StrictMath.cos(Math.PI * (point + 0.5) / POINTS)) / 2;
      double weight = 1 / polynomial(divisor, x);
      double wanted = weight * function.applyAsDouble(x);
      for (int power = 0; power < numeratorTerms; power++) {
        columns[power][point] = weight * StrictMath.pow(x, power);
      }
      for (int power = 1; power < denominatorTerms; power++) {
        columns[numeratorTerms + power - 1][point] = -wanted * StrictMath.pow(x, power);
      }
      columns[unknowns][point] = wanted;
    }
    for (int unknown = 0; unknown < unknowns; unknown++) {
      columns[unknown][POINTS + unknown] = RIDGE;
    }
    double[] solved = leastSquares(columns);
    double[] lower = Arrays.copyOfRange(solved, numeratorTerms - 1, unknowns);
    lower[0] = 1;
    return new RationalFit(Arrays.copyOf(solved, numeratorTerms), lower);
  }

  /**
   * Solves for the multiples of the other columns that best match the last, by Gram-Schmidt
   * orthogonalisation.
   */
  private static double[] leastSquares(double[][] columns) {
    int unknowns = columns.length - 1;
    double[][] shares = new double[unknowns][columns.length];
    for (int i = 0; i < unknowns; i++) {
      for (int j = i + 1; j < columns.length; j++) {
        shares[i][j] = dot(columns[i], columns[j]) / dot(columns[i], columns[i]);
        for (int row = 0; row < columns[j].length; row++) {
          columns[j][row] -= shares[i][j] * columns[i][row];
        }
      }
    }
    double[] solved = new double[unknowns];
    for (int i = unknowns - 1; i >= 0; i--) {
      solved[i] = shares[i][unknowns] - dot(solved, shares[i]);
    }
    return solved;
  }

  private static double dot(double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }

  /**
   * The same ratio for a variable that runs from 0 to {@code range}, with 1 as the denominator's
   * last coefficient. That saves a multiplication.
   */
  RationalFit monicOver(double range) {
    int degree = denominator.length - 1;
    // A flat function leaves that coefficient near 0, where a slight change does no harm.
    double last = Math.abs(denominator[degree]) < NEGLIGIBLE ? NEGLIGIBLE : denominator[degree];
    double[] upper = new double[numerator.length];
    double[] lower = new double[denominator.length];
    Arrays.setAll(upper, power -> numerator[power] / last * StrictMath.pow(range, degree - power));
    Arrays.setAll(
        lower, power -> denominator[power] / last * StrictMath.pow(range, degree - power));
    lower[degree] = 1;
    return new RationalFit(upper, lower);
  }

  double at(double x) {
    return polynomial(numerator, x) / polynomial(denominator, x);
  }

  private static double polynomial(double[] coefficients, double x) {
    double sum = 0;
    for (int power = coefficients.length - 1; power >= 0; power--) {
      sum = sum * x + coefficients[power];
    }
    return sum;
  }
}
