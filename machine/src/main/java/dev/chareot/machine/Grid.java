package dev.chareot.machine;

import dev.chareot.machine.internal.topology.GridAxis;
import java.util.List;
import java.util.Objects;

/** The layout of a torus or mesh. Node {@code x + X * (y + Y * z)} lies at {@code (x, y, z)}. */
public final class Grid {
  private final int[] sizes;
  private final int[] strides;
  private final List<GridAxis> axes;

  Grid(List<GridAxis> axes) {
    this.axes = axes;
    sizes = axes.stream().mapToInt(GridAxis::size).toArray();
    strides = new int[sizes.length + 1];
    strides[0] = 1;
    for (int dimension = 0; dimension < sizes.length; dimension++) {
      strides[dimension + 1] = strides[dimension] * sizes[dimension];
    }
  }

  /** The number of dimensions, at least 1. */
  public int dimensions() {
    return sizes.length;
  }

  /** The number of nodes along a dimension. */
  public int size(int dimension) {
    return sizes[dimension];
  }

  /** Whether a link joins the last node along a dimension to the first. */
  public boolean wraps(int dimension) {
    return axes.get(dimension).kind() != GridAxis.Kind.LINE;
  }

  /** Whether a dimension's rings run only the positive way. Such a dimension always wraps. */
  public boolean oneWay(int dimension) {
    return axes.get(dimension).kind() == GridAxis.Kind.ONE_WAY_RING;
  }

  /** The number of nodes in the grid. */
  public int nodes() {
    return strides[sizes.length];
  }

  /** A node's place along a dimension, from 0. */
  public int coordinate(int node, int dimension) {
    return Objects.checkIndex(node, nodes()) / strides[dimension] % sizes[dimension];
  }

  /**
   * The node at the given coordinates.
   *
   * @throws IllegalArgumentException unless there is one coordinate for each dimension
   * @throws IndexOutOfBoundsException if a coordinate lies outside the grid
   */
  public int nodeAt(int... coordinates) {
    if (coordinates.length != sizes.length) {
      throw new IllegalArgumentException(
          "The grid has %d dimensions, not %d.".formatted(sizes.length, coordinates.length));
    }
    int node = 0;
    for (int dimension = 0; dimension < sizes.length; dimension++) {
      node += Objects.checkIndex(coordinates[dimension], sizes[dimension]) * strides[dimension];
    }
    return node;
  }
}
