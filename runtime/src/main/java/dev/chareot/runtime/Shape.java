package dev.chareot.runtime;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The bounds of a dense array. Indices run from 0, with the first coordinate fastest. */
@TypeTag("chareot.shape")
@NoCopy
public final class Shape {
  @MemberTag(1)
  private final int[] extents;

  @MemberTag(2)
  private final int size;

  private Shape(int[] extents) {
    long product = 1;
    for (int extent : extents) {
      product *= extent;
      if (extent < 0 || product > Integer.MAX_VALUE) {
        throw new IllegalArgumentException("an array cannot be " + Arrays.toString(extents));
      }
    }
    this.extents = extents;
    this.size = (int) product;
  }

  /** A shape with the given length along each of one or more dimensions. */
  public static Shape of(int... extents) {
    if (extents.length == 0) {
      throw new IllegalArgumentException("an array needs at least one dimension");
    }
    return new Shape(extents.clone());
  }

  /** The number of dimensions. */
  public int dimensions() {
    return extents.length;
  }

  /** The length along one dimension. */
  public int extent(int dimension) {
    return extents[dimension];
  }

  /** The number of indices. */
  public int size() {
    return size;
  }

  /**
   * The index at some coordinates.
   *
   * @throws IndexOutOfBoundsException if they lie outside this shape
   */
  public int indexOf(int... coordinates) {
    boolean inside = coordinates.length == extents.length;
    int index = 0;
    for (int dimension = extents.length - 1; inside && dimension >= 0; dimension--) {
      inside = coordinates[dimension] >= 0 && coordinates[dimension] < extents[dimension];
      index = index * extents[dimension] + coordinates[dimension];
    }
    if (!inside) {
      throw new IndexOutOfBoundsException(Arrays.toString(coordinates) + " is outside " + this);
    }
    return index;
  }

  /** The coordinates of an index. */
  public int[] coordinatesOf(int index) {
    int rest = Objects.checkIndex(index, size);
    int[] coordinates = new int[extents.length];
    for (int dimension = 0; dimension < extents.length; dimension++) {
      coordinates[dimension] = rest % extents[dimension];
      rest /= extents[dimension];
    }
    return coordinates;
  }

  /** The index at an offset from another, wrapping round at the bounds. */
  public int neighbour(int index, int... offset) {
    if (offset.length != extents.length) {
      throw new IllegalArgumentException(Arrays.toString(offset) + " is no offset in " + this);
    }
    int rest = Objects.checkIndex(index, size);
    int neighbour = 0;
    int stride = 1;
    for (int dimension = 0; dimension < extents.length; dimension++) {
      int extent = extents[dimension];
      neighbour += stride * Math.floorMod(rest % extent + (long) offset[dimension], extent);
      rest /= extent;
      stride *= extent;
    }
    return neighbour;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape && Arrays.equals(extents, shape.extents);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(extents);
  }

  @Override
  public String toString() {
    return Arrays.stream(extents).mapToObj(Integer::toString).collect(Collectors.joining("x"));
  }
}
