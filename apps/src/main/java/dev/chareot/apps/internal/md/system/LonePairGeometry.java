package dev.chareot.apps.internal.md.system;

import java.util.Arrays;

/**
 * Where a lone pair sits, in a frame at its parent. The first axis points at the second host or,
 * for a bisector, midway between the second and the third. The second axis leans towards the third.
 *
 * <p>The methods take four entries of {@code at}, starting at {@code row}: the index of x for the
 * lone pair, its parent, and its second and third hosts. All must be in one periodic image.
 *
 * @param thirdShare the third host's weight in the point that the first axis points at
 * @param fraction an offset along the first axis, as a fraction of the distance to that point
 * @param x a further offset along the first axis, in Å, as y and z are along the others
 */
public record LonePairGeometry(double thirdShare, double fraction, double x, double y, double z) {
  /** Beyond the parent on the line from the second host, by a distance and a part of that bond. */
  public static LonePairGeometry colinear(double distance, double scale) {
    return new LonePairGeometry(0, -scale, -distance, 0, 0);
  }

  /** At a distance, an angle and a dihedral, in radians, from its hosts in turn. */
  public static LonePairGeometry relative(double distance, double angle, double dihedral) {
    return spherical(0, distance, angle, dihedral);
  }

  /** As {@link #relative}, with the middle of the second and third hosts in place of the second. */
  public static LonePairGeometry bisector(double distance, double angle, double dihedral) {
    return spherical(0.5, distance, angle, dihedral);
  }

  private static LonePairGeometry spherical(
      double thirdShare, double distance, double angle, double dihedral) {
    double across = distance * StrictMath.sin(angle);
    return new LonePairGeometry(
        thirdShare,
        0,
        distance * StrictMath.cos(angle),
        across * StrictMath.cos(dihedral),
        across * StrictMath.sin(dihedral));
  }

  /** Sets the lone pair's position from those of its hosts. */
  public void place(double[] positions, int[] at, int row) {
    double[] axis = offset(positions, at, row, at[row + 1]);
    double length = VectorMath.norm(axis);
    System.arraycopy(positions, at[row + 1], positions, at[row], 3);
    add(positions, at[row], fraction + x / length, axis);
    if (isOffAxis()) {
      double[] normal = VectorMath.rejection(offset(positions, at, row, at[row + 3]), axis);
      double height = VectorMath.norm(normal);
      add(positions, at[row], -y / height, normal);
      add(positions, at[row], -z / (height * length), VectorMath.cross(normal, axis));
    }
  }

  /** Moves the lone pair's force to its hosts, by the chain rule through {@link #place}. */
  public void spreadForce(double[] positions, double[] forces, int[] at, int row) {
    double[] force = VectorMath.at(forces, at[row] / 3);
    double[] axis = offset(positions, at, row, at[row + 1]);
    double length = VectorMath.norm(axis);
    // Each "on" is the derivative of the force's work by one of the frame's vectors.
    double[] onFirst = VectorMath.scaled(force, x);
    if (isOffAxis()) {
      double[] first = VectorMath.scaled(axis, 1 / length);
      double[] arm = VectorMath.scaled(offset(positions, at, row, at[row + 3]), -1);
      double[] normal = VectorMath.rejection(arm, axis);
      double height = VectorMath.norm(normal);
      double[] onSecond =
          VectorMath.plus(VectorMath.scaled(force, y), z, VectorMath.cross(first, force));
      double[] onNormal = VectorMath.scaled(VectorMath.rejection(onSecond, normal), 1 / height);
      onFirst = VectorMath.plus(onFirst, z / height, VectorMath.cross(force, normal));
      onFirst = VectorMath.plus(onFirst, -VectorMath.dot(first, arm), onNormal);
      onFirst = VectorMath.plus(onFirst, -VectorMath.dot(first, onNormal), arm);
      pull(forces, at, row, at[row + 3], -1, VectorMath.rejection(onNormal, axis));
    }
    double[] onAxis =
        VectorMath.plus(
            VectorMath.scaled(force, fraction), 1 / length, VectorMath.rejection(onFirst, axis));
    pull(forces, at, row, at[row + 1], 1, onAxis);
    add(forces, at[row + 1], 1, force);
    Arrays.fill(forces, at[row], at[row] + 3, 0);
  }

  private boolean isOffAxis() {
    return y != 0 || z != 0;
  }

  /** The vector from a host to the point that the first axis points at. */
  private double[] offset(double[] positions, int[] at, int row, int host) {
    double[] offset = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double second = positions[at[row + 2] + axis];
      double third = positions[at[row + 3] + axis];
      offset[axis] = second + thirdShare * (third - second) - positions[host + axis];
    }
    return offset;
  }

  /** Adds a multiple of a force to the head of an {@link #offset}, and takes it from the tail. */
  private void pull(double[] forces, int[] at, int row, int host, double factor, double[] force) {
    add(forces, at[row + 2], factor * (1 - thirdShare), force);
    add(forces, at[row + 3], factor * thirdShare, force);
    add(forces, host, -factor, force);
  }

  private static void add(double[] values, int at, double factor, double[] vector) {
    VectorMath.add(values, at, factor, vector[0], vector[1], vector[2]);
  }
}
