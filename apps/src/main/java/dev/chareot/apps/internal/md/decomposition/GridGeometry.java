package dev.chareot.apps.internal.md.decomposition;

import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.List;

/**
 * The three directions along which space is cut into patches. Patches have the cell's shape, and an
 * open direction is at right angles to all the others.
 *
 * @param normals the unit normal of each pair of faces
 * @param edges each direction's edge vector, scaled so that it advances 1 Å along the normal
 */
public record GridGeometry(double[][] normals, double[][] edges, double[] origin) {
  static GridGeometry of(PeriodicCell cell) {
    double[][] normals = new double[3][];
    double[][] edges = new double[3][];
    List<double[]> taken = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      if (cell.periodic(axis)) {
        double density = VectorMath.norm(cell.reciprocal(axis));
        normals[axis] = VectorMath.scaled(cell.reciprocal(axis), 1 / density);
        edges[axis] = VectorMath.scaled(cell.vector(axis), density);
        taken.add(across(cell.vector(axis), taken));
      }
    }
    for (int axis = 0; axis < 3; axis++) {
      if (!cell.periodic(axis)) {
        normals[axis] = openDirection(taken);
        edges[axis] = normals[axis];
        taken.add(normals[axis]);
      }
    }
    return new GridGeometry(normals, edges, cell.origin());
  }

  /**
   * The unit vector at right angles to the directions already taken that is closest to x, y or z.
   */
  private static double[] openDirection(List<double[]> taken) {
    double[] best = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double[] unit = new double[3];
      unit[axis] = 1;
      double[] left = across(unit, taken);
      best = VectorMath.norm(left) > VectorMath.norm(best) ? left : best;
    }
    return VectorMath.scaled(best, 1 / VectorMath.norm(best));
  }

  private static double[] across(double[] vector, List<double[]> perpendiculars) {
    return perpendiculars.stream().reduce(vector, VectorMath::rejection);
  }

  /** The projection onto one direction, in a cell that has been scaled along x, y and z. */
  public AxisProjection projection(int axis, double[] cellScale) {
    double[] normal = normals[axis];
    double[] direction = {
      normal[0] / cellScale[0], normal[1] / cellScale[1], normal[2] / cellScale[2]
    };
    return new AxisProjection(direction, VectorMath.dot(direction, origin));
  }

  /** The point in the initial cell that has the given coordinate along each direction. */
  double[] point(double[] coordinates) {
    double[] point = origin;
    for (int axis = 0; axis < 3; axis++) {
      point = VectorMath.plus(point, coordinates[axis], edges[axis]);
    }
    return point;
  }
}
