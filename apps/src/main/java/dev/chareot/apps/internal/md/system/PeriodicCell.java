package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A periodic cell of any shape.
 *
 * @param basis x, y and z of the vectors a, b and c; a vector of zeros leaves a direction open
 * @param origin the centre of the cell
 */
@TypeTag("md.cell")
public record PeriodicCell(@MemberTag(1) double[] basis, @MemberTag(2) double[] origin) {
  public static PeriodicCell open() {
    return new PeriodicCell(new double[9], new double[3]);
  }

  /** A cell with its sides along the axes; a side of 0 leaves its axis open. */
  public static PeriodicCell rectangular(double[] length, double[] origin) {
    return new PeriodicCell(
        new double[] {length[0], 0, 0, 0, length[1], 0, 0, 0, length[2]}, origin);
  }

  /** A copy of the basis vector a, b or c, for an index of 0, 1 or 2. */
  public double[] vector(int index) {
    return Arrays.copyOfRange(basis, 3 * index, 3 * index + 3);
  }

  /** The lengths of a, b and c. */
  public double[] length() {
    return IntStream.range(0, 3).mapToDouble(index -> VectorMath.norm(vector(index))).toArray();
  }

  public boolean periodic(int index) {
    return basis[3 * index] != 0 || basis[3 * index + 1] != 0 || basis[3 * index + 2] != 0;
  }

  /** Whether a, b and c point along x, y and z. */
  public boolean isRectangular() {
    return IntStream.range(0, 9).allMatch(i -> i % 4 == 0 ? basis[i] >= 0 : basis[i] == 0);
  }

  /** The volume in Å³, or 0 unless all three directions are periodic. */
  public double volume() {
    return Math.abs(VectorMath.dot(vector(0), VectorMath.cross(vector(1), vector(2))));
  }

  /**
   * The reciprocal vector of a, b or c: its dot product with a displacement is the number of cells
   * crossed in that direction. Its length is one over the distance between that pair of faces. It
   * is zero for an open direction.
   */
  public double[] reciprocal(int index) {
    double[] own = vector(index);
    if (!periodic(index)) {
      return own;
    }
    double[] first = vector((index + 1) % 3);
    double[] second = VectorMath.rejection(vector((index + 2) % 3), first);
    double[] normal = VectorMath.rejection(VectorMath.rejection(own, first), second);
    return VectorMath.scaled(normal, 1 / VectorMath.dot(normal, own));
  }

  /** This cell, scaled about its centre by a factor along each of x, y and z. */
  public PeriodicCell scaled(double[] cellScale) {
    double[] scaled = new double[basis.length];
    Arrays.setAll(scaled, i -> basis[i] * cellScale[i % 3]);
    return new PeriodicCell(scaled, origin);
  }
}
