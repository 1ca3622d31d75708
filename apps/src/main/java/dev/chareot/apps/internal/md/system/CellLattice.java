package dev.chareot.apps.internal.md.system;

import java.util.Arrays;

/**
 * A periodic cell with its reciprocal vectors precomputed, so that inner loops can find minimum
 * images cheaply.
 */
public final class CellLattice {
  /** The scale factors along x, y and z of a cell that still has its initial size. */
  @SuppressWarnings("MutablePublicArray") // Arrays of scale factors are replaced, never written to.
  public static final double[] UNSCALED = {1, 1, 1};

  private final PeriodicCell cell;
  private final double[][] reciprocal = new double[3][];

  /** A displacement whose squared length is below this is already its own minimum image. */
  private final double safeSquared;

  public CellLattice(PeriodicCell cell) {
    this.cell = cell;
    Arrays.setAll(reciprocal, cell::reciprocal);
    this.safeSquared =
        0.25 / Arrays.stream(reciprocal).mapToDouble(v -> VectorMath.dot(v, v)).max().orElseThrow();
  }

  public CellLattice scaled(double[] cellScale) {
    return Arrays.equals(cellScale, UNSCALED) ? this : new CellLattice(cell.scaled(cellScale));
  }

  public PeriodicCell cell() {
    return cell;
  }

  /** The same as {@link PeriodicCell#reciprocal}, without a copy. The caller must not change it. */
  public double[] reciprocal(int axis) {
    return reciprocal[axis];
  }

  /** The number of whole cells along a, b or c between a displacement and its minimum image. */
  public int image(int axis, double dx, double dy, double dz) {
    double[] across = reciprocal[axis];
    return (int) Math.rint(across[0] * dx + across[1] * dy + across[2] * dz);
  }

  public boolean isNearestImage(double dx, double dy, double dz) {
    return dx * dx + dy * dy + dz * dz < safeSquared
        || (image(0, dx, dy, dz) | image(1, dx, dy, dz) | image(2, dx, dy, dz)) == 0;
  }

  /**
   * Writes the minimum-image displacement from the point at {@code starts[from]} to the point at
   * {@code ends[to]}.
   */
  public void minimumImage(
      double[] starts, int from, double[] ends, int to, double[] displacement) {
    double dx = ends[to] - starts[from];
    double dy = ends[to + 1] - starts[from + 1];
    double dz = ends[to + 2] - starts[from + 2];
    displacement[0] = dx;
    displacement[1] = dy;
    displacement[2] = dz;
    for (int axis = 0; axis < 3; axis++) {
      translate(displacement, 0, axis, -image(axis, dx, dy, dz));
    }
  }

  /**
   * Translates the point at {@code points[at]} by a multiple of the three cell counts at {@code
   * images[from]}.
   */
  public void translate(double[] points, int at, int[] images, int from, int multiple) {
    for (int axis = 0; axis < 3; axis++) {
      translate(points, at, axis, multiple * images[from + axis]);
    }
  }

  /** Translates the point at {@code points[at]} by a number of cells along a, b or c. */
  public void translate(double[] points, int at, int axis, int cells) {
    if (cells != 0) {
      double[] basis = cell.basis();
      VectorMath.add(points, at, cells, basis[3 * axis], basis[3 * axis + 1], basis[3 * axis + 2]);
    }
  }
}
