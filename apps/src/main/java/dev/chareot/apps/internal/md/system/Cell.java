package dev.chareot.apps.internal.md.system;

/**
 * A rectangular cell.
 *
 * @param length the side along each axis, or 0 where the axis is not periodic
 * @param origin the centre of the cell
 */
public record Cell(double[] length, double[] origin) {
  public static Cell open() {
    return new Cell(new double[3], new double[3]);
  }

  public boolean periodic(int axis) {
    return length[axis] > 0;
  }

  /** The shortest of a separation's periodic images along one axis. */
  public double nearestImage(double separation, int axis) {
    double side = length[axis];
    if (side == 0 || Math.abs(separation) <= 0.5 * side) {
      return separation;
    }
    return separation - side * Math.rint(separation / side);
  }
}
