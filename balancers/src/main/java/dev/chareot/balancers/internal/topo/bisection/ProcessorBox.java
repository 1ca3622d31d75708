package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.Arrays;

/**
 * A box of processors, which starts at {@code lows} and is {@code sizes} long along each axis of
 * the machine.
 */
record ProcessorBox(TopologyShape shape, int[] lows, int[] sizes) {
  static ProcessorBox whole(TopologyShape shape) {
    return new ProcessorBox(shape, new int[shape.axes()], shape.sizes());
  }

  static ProcessorBox single(TopologyShape shape, int processor) {
    ProcessorBox box = new ProcessorBox(shape, new int[shape.axes()], new int[shape.axes()]);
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

  /** One of the box's processors, by its rank among them. */
  int processor(int rank) {
    int processor = 0;
    int rest = rank;
    for (int axis = 0; axis < lows.length; axis++) {
      processor += (lows[axis] + rest % sizes[axis]) * shape.strides()[axis];
      rest /= sizes[axis];
    }
    return processor;
  }

  /** Adds up a value that every processor has. */
  double sum(double[] values) {
    double sum = 0;
    for (int rank = processors() - 1; rank >= 0; rank--) {
      sum += values[processor(rank)];
    }
    return sum;
  }

  /** The axis to cut, which is the longest. A node's cores are split only when one node is left. */
  int cutAxis() {
    int longest = TopologyShape.CORES;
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
  ProcessorBox half(int axis, int side) {
    ProcessorBox half = new ProcessorBox(shape, lows.clone(), sizes.clone());
    int lower = isListed(axis) ? widestGap(axis) : sizes[axis] / 2;
    half.lows[axis] += side == 0 ? 0 : lower;
    half.sizes[axis] = side == 0 ? lower : sizes[axis] - lower;
    return half;
  }

  boolean overlaps(ProcessorBox other, int axis) {
    return lows[axis] < other.lows[axis] + other.sizes[axis]
        && other.lows[axis] < lows[axis] + sizes[axis];
  }

  /** The hops between two centres along one axis. A whole ring is equally near to everything. */
  double distance(ProcessorBox other, int axis) {
    if (axis == TopologyShape.CORES
        || (shape.wraps()[axis] && other.sizes[axis] == shape.sizes()[axis])) {
      return 0;
    }
    if (isListed(axis)) {
      return shape.hops(processor(processors() / 2), other.processor(other.processors() / 2));
    }
    return shape.length(axis, centre(axis) - other.centre(axis));
  }

  /** Whether an axis merely lists the nodes of a machine that is no grid. */
  private boolean isListed(int axis) {
    return axis != TopologyShape.CORES && !shape.isGrid();
  }

  /** The border between switches, or else the gap between nodes, that is nearest the middle. */
  private int widestGap(int axis) {
    int stride = shape.strides()[axis];
    int middle = sizes[axis] / 2;
    int widest = middle;
    float most = 0;
    for (int turn = 0; turn <= middle; turn++) {
      int lower = middle + (turn % 2 == 0 ? -turn / 2 : (turn + 1) / 2);
      int first = (lows[axis] + lower) * stride;
      float gap = lower < sizes[axis] ? shape.hops(first - stride, first) : 0;
      if (gap > most) {
        widest = lower;
        most = gap;
      }
    }
    return widest;
  }

  private double centre(int axis) {
    return lows[axis] + sizes[axis] / 2.0;
  }
}
