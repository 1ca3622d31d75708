package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.topo.cost.Shape;
import java.util.Arrays;

/** The processors from {@code lows} on, {@code sizes} long along each axis of a shape. */
record Box(Shape shape, int[] lows, int[] sizes) {
  static Box whole(Shape shape) {
    return new Box(shape, new int[shape.axes()], shape.sizes());
  }

  static Box single(Shape shape, int processor) {
    Box box = new Box(shape, new int[shape.axes()], new int[shape.axes()]);
    Arrays.setAll(box.lows, axis -> shape.coordinate(processor, axis));
    Arrays.fill(box.sizes, 1);
    return box;
  }

  int processors() {
    int processors = 1;
    for (int size : sizes) {
      processors *= size;
    }
    return processors;
  }

  int firstProcessor() {
    int processor = 0;
    for (int axis = 0; axis < lows.length; axis++) {
      processor += lows[axis] * shape.strides()[axis];
    }
    return processor;
  }

  /** The longest side; a node's cores are parted only when one node is left. */
  int cutAxis() {
    int longest = Shape.CORES;
    int length = 1;
    for (int axis = 1; axis < sizes.length; axis++) {
      if (sizes[axis] > length) {
        longest = axis;
        length = sizes[axis];
      }
    }
    return longest;
  }

  /** The lower half along an axis for side 0, and the upper half for side 1. */
  Box half(int axis, int side) {
    Box half = new Box(shape, lows.clone(), sizes.clone());
    int lower = sizes[axis] / 2;
    half.lows[axis] += side == 0 ? 0 : lower;
    half.sizes[axis] = side == 0 ? lower : sizes[axis] - lower;
    return half;
  }

  boolean overlaps(Box other, int axis) {
    return lows[axis] < other.lows[axis] + other.sizes[axis]
        && other.lows[axis] < lows[axis] + sizes[axis];
  }

  /** The hops between two centres along one axis. A whole ring is equally near to everything. */
  double distance(Box other, int axis) {
    if (axis == Shape.CORES || (shape.wraps()[axis] && other.sizes[axis] == shape.sizes()[axis])) {
      return 0;
    }
    return shape.length(axis, centre(axis) - other.centre(axis));
  }

  private double centre(int axis) {
    return lows[axis] + sizes[axis] / 2.0;
  }
}
