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
public record Cell(@MemberTag(1) double[] basis, @MemberTag(2) double[] origin) {
  public static Cell open() {
    return new Cell(new double[9], new double[3]);
  }

  /** A cell with its sides along the axes; a side of 0 leaves its axis open. */
  public static Cell rectangular(double[] length, double[] origin) {
    return new Cell(new double[] {length[0], 0, 0, 0, length[1], 0, 0, 0, length[2]}, origin);
  }

  /** A copy of a, b or c, numbered from 0. */
  public double[] vector(int index) {
    return Arrays.copyOfRange(basis, 3 * index, 3 * index + 3);
  }

  /** The lengths of a, b and c. */
  public double[] length() {
    return IntStream.range(0, 3).mapToDouble(index -> Vectors.norm(vector(index))).toArray();
  }

  public boolean periodic(int index) {
    return basis[3 * index] != 0 || basis[3 * index + 1] != 0 || basis[3 * index + 2] != 0;
  }

  /** Whether a, b and c point along x, y and z. */
  public boolean isRectangular() {
    return IntStream.range(0, 9).allMatch(i -> i % 4 == 0 ? basis[i] >= 0 : basis[i] == 0);
  }

  /** In Å³; 0 unless all three directions are periodic. */
  public double volume() {
    return Math.abs(Vectors.dot(vector(0), Vectors.cross(vector(1), vector(2))));
  }

  /**
   * The vector whose dot product with a separation counts the cells along a, b or c. Its length is
   * one over the distance between that pair of faces. It is zero for an open direction.
   */
  public double[] reciprocal(int index) {
    double[] own = vector(index);
    if (!periodic(index)) {
      return own;
    }
    double[] first = vector((index + 1) % 3);
    double[] second = Vectors.rejection(vector((index + 2) % 3), first);
    double[] normal = Vectors.rejection(Vectors.rejection(own, first), second);
    return Vectors.scaled(normal, 1 / Vectors.dot(normal, own));
  }

  /** This cell with x, y and z multiplied by some factors, about its centre. */
  public Cell stretched(double[] stretch) {
    double[] scaled = new double[basis.length];
    Arrays.setAll(scaled, i -> basis[i] * stretch[i % 3]);
    return new Cell(scaled, origin);
  }
}
