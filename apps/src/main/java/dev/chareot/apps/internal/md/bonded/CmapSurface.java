package dev.chareot.apps.internal.md.bonded;

/**
 * A CMAP surface: bicubic patches through a periodic grid, with slopes from cubic splines.
 *
 * @param size the number of grid points along each angle, the first at -π
 * @param coefficients sixteen for each patch; entry {@code 4 i + j} multiplies tⁱ uʲ, where t and u
 *     run from 0 to 1 across the patch along φ and ψ
 */
public record CmapSurface(int size, double[] coefficients) {
  private static final int ORDER = 4;

  /** Row i gives a cubic's coefficient of tⁱ from its two end values, then its two end slopes. */
  private static final int[][] HERMITE = {
    {1, 0, 0, 0}, {0, 0, 1, 0}, {-3, 3, -2, -1}, {2, -2, 1, 1}
  };

  /** Each sweep at least halves the error, so these reach double precision. */
  private static final int SPLINE_SWEEPS = 54;

  /** Fits the surface to energies listed with ψ changing fastest. */
  public static CmapSurface through(int size, double[] energies) {
    double[] byPhi = splineSlopes(energies, size, size, 1);
    double[][][] derivatives = {
      {energies, splineSlopes(energies, size, 1, size)}, {byPhi, splineSlopes(byPhi, size, 1, size)}
    };
    double[] coefficients = new double[size * size * ORDER * ORDER];
    for (int patch = 0; patch < size * size; patch++) {
      for (int alongPhi = 0; alongPhi < ORDER; alongPhi++) {
        for (int alongPsi = 0; alongPsi < ORDER; alongPsi++) {
          int corner = (patch / size + alongPhi % 2) % size * size + (patch + alongPsi % 2) % size;
          double known = derivatives[alongPhi / 2][alongPsi / 2][corner];
          for (int power = 0; power < ORDER * ORDER; power++) {
            int weight = HERMITE[power / ORDER][alongPhi] * HERMITE[power % ORDER][alongPsi];
            coefficients[patch * ORDER * ORDER + power] += weight * known;
          }
        }
      }
    }
    return new CmapSurface(size, coefficients);
  }

  /** Solves for the slopes, per grid step, of a periodic spline along every line of the grid. */
  private static double[] splineSlopes(double[] values, int size, int pointStride, int lineStride) {
    double[] slopes = new double[values.length];
    for (int line = 0; line < size; line++) {
      for (int visit = 0; visit < SPLINE_SWEEPS * size; visit++) {
        int before = line * lineStride + (visit + size - 1) % size * pointStride;
        int here = line * lineStride + visit % size * pointStride;
        int after = line * lineStride + (visit + 1) % size * pointStride;
        slopes[here] = (3 * (values[after] - values[before]) - slopes[before] - slopes[after]) / 4;
      }
    }
    return slopes;
  }

  /** Returns the energy, and leaves its derivatives by φ and by ψ in {@code slopes}. */
  double energy(double phi, double psi, double[] slopes) {
    double stepsPerRadian = size / (2 * Math.PI);
    double t = (phi + Math.PI) * stepsPerRadian;
    double u = (psi + Math.PI) * stepsPerRadian;
    int row = Math.min((int) t, size - 1);
    int column = Math.min((int) u, size - 1);
    t -= row;
    u -= column;
    double[] c = coefficients;
    double energy = 0;
    double byT = 0;
    double byU = 0;
    for (int power = ORDER - 1; power >= 0; power--) {
      int at = ((row * size + column) * ORDER + power) * ORDER;
      byT = byT * t + energy;
      energy = energy * t + ((c[at + 3] * u + c[at + 2]) * u + c[at + 1]) * u + c[at];
      byU = byU * t + (3 * c[at + 3] * u + 2 * c[at + 2]) * u + c[at + 1];
    }
    slopes[0] = byT * stepsPerRadian;
    slopes[1] = byU * stepsPerRadian;
    return energy;
  }
}
