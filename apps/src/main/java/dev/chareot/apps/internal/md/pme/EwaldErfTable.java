package dev.chareot.apps.internal.md.pme;

/**
 * The smooth part of 1/r that PME's reciprocal sum covers, {@code erf(beta r) / r}, as a function
 * of r². It is tabulated as piecewise cubics, accurate to about 1e-12.
 */
public final class EwaldErfTable {
  private static final int PIECES = 2048;
  private static final int COEFFICIENTS = 4;
  private static final int BISECTIONS = 60;

  /** Past this square of beta r, erf is 1 in double precision. */
  private static final double SATURATED = 36;

  private final double beta;
  private final double piecesPerSquare;
  private final double[] cubics = new double[COEFFICIENTS * PIECES];

  /**
   * Chooses the Ewald coefficient as NAMD does, so that {@code erfc(beta * cutoff) / cutoff} equals
   * the tolerance.
   */
  public EwaldErfTable(double cutoff, double tolerance) {
    this.beta = beta(cutoff, tolerance);
    this.piecesPerSquare = PIECES / (cutoff * cutoff);
    for (int piece = 0; piece < PIECES; piece++) {
      double from = piece / piecesPerSquare;
      double to = (piece + 1) / piecesPerSquare;
      double start = exactEnergy(beta, from);
      double rise = exactEnergy(beta, to) - start;
      double startSlope = -exactRepulsion(from) / (2 * piecesPerSquare);
      double endSlope = -exactRepulsion(to) / (2 * piecesPerSquare);
      cubics[COEFFICIENTS * piece] = start;
      cubics[COEFFICIENTS * piece + 1] = startSlope;
      cubics[COEFFICIENTS * piece + 2] = 3 * rise - 2 * startSlope - endSlope;
      cubics[COEFFICIENTS * piece + 3] = startSlope + endSlope - 2 * rise;
    }
  }

  private static double beta(double cutoff, double tolerance) {
    double low = 0;
    double high = Math.sqrt(SATURATED) / cutoff;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (low + high) / 2;
      if (1 / cutoff - exactEnergy(middle, cutoff * cutoff) > tolerance) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The Ewald coefficient, in 1/Å. */
  public double beta() {
    return beta;
  }

  public double energy(double r2) {
    double along = r2 * piecesPerSquare;
    if (!(along < PIECES)) {
      return exactEnergy(beta, r2);
    }
    int at = COEFFICIENTS * (int) along;
    double t = along - (int) along;
    return cubics[at] + t * (cubics[at + 1] + t * (cubics[at + 2] + t * cubics[at + 3]));
  }

  /** The repulsive force divided by the distance: minus the energy's derivative by r, over r. */
  public double repulsion(double r2) {
    double along = r2 * piecesPerSquare;
    if (!(along < PIECES)) {
      return exactRepulsion(r2);
    }
    int at = COEFFICIENTS * (int) along;
    double t = along - (int) along;
    return -2
        * piecesPerSquare
        * (cubics[at + 1] + t * (2 * cubics[at + 2] + 3 * t * cubics[at + 3]));
  }

  private static double exactEnergy(double beta, double r2) {
    double z = beta * beta * r2;
    return z < SATURATED ? 2 * beta * gaussianMoment(0, z) : 1 / Math.sqrt(r2);
  }

  private double exactRepulsion(double r2) {
    double z = beta * beta * r2;
    return z < SATURATED ? 4 * beta * beta * beta * gaussianMoment(2, z) : 1 / (r2 * Math.sqrt(r2));
  }

  /** The integral of {@code t^power exp(-z t²) / √π} from 0 to 1, by a series of positive terms. */
  private static double gaussianMoment(int power, double z) {
    double term = 1.0 / (power + 1);
    double sum = 0;
    for (int odd = power + 3; sum + term > sum; odd += 2) {
      sum += term;
      term *= 2 * z / odd;
    }
    return sum * StrictMath.exp(-z) / Math.sqrt(Math.PI);
  }
}
