package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** Orders points along a Hilbert curve, in any number of dimensions, by Skilling's method. */
final class HilbertCurve {
  /** A place on the curve is sorted as a double, which holds so many bits exactly. */
  private static final int KEY_BITS = 52;

  private static final int MOST_BITS_AN_AXIS = 24;

  private HilbertCurve() {}

  /** The coordinates of numbered points. */
  @FunctionalInterface
  interface PointCoordinates {
    double along(int axis, int point);
  }

  /** Sorts points along the curve through the least cube that holds them. */
  static int[] sort(int[] items, int dimensions, PointCoordinates points) {
    double[] lows = new double[dimensions];
    double side = Double.MIN_NORMAL;
    IntStream.Builder wide = IntStream.builder();
    for (int axis = 0; axis < dimensions; axis++) {
      DoubleSummaryStatistics range = range(items, axis, points);
      lows[axis] = range.getMin();
      side = Math.max(side, range.getMax() - range.getMin());
      // A curve through more dimensions than the points span would jump about among them.
      if (range.getMax() > range.getMin()) {
        wide.add(axis);
      }
    }
    int[] axes = wide.build().toArray();
    int bits = Math.min(MOST_BITS_AN_AXIS, KEY_BITS / Math.max(1, axes.length));
    long[] keys = new long[items.length];
    int[] cell = new int[axes.length];
    for (int i = 0; i < items.length && axes.length > 0; i++) {
      for (int a = 0; a < axes.length; a++) {
        double share = (points.along(axes[a], items[i]) - lows[axes[a]]) / side;
        cell[a] = Math.min((1 << bits) - 1, (int) (share * (1 << bits)));
      }
      keys[i] = distanceAlong(cell, bits);
    }
    int[] order = SortOrders.rising(IntStream.range(0, items.length), i -> (double) keys[i]);
    return Arrays.stream(order).map(i -> items[i]).toArray();
  }

  private static DoubleSummaryStatistics range(int[] items, int axis, PointCoordinates points) {
    return Arrays.stream(items).mapToDouble(item -> points.along(axis, item)).summaryStatistics();
  }

  /** A cell's position along the curve. The cell's coordinates are overwritten. */
  private static long distanceAlong(int[] cell, int bits) {
    for (int bit = 1 << (bits - 1); bit > 1; bit >>= 1) {
      orientBelow(bit, cell);
    }
    // The interleaved bits are now the Gray code of the distance.
    long distance = 0;
    for (int bit = bits - 1; bit >= 0; bit--) {
      for (int coordinate : cell) {
        distance = distance << 1 | ((distance ^ (coordinate >> bit)) & 1);
      }
    }
    return distance;
  }

  /** Reflects and exchanges the lower bits, to undo the turn of the sub-cube that a bit chooses. */
  private static void orientBelow(int bit, int[] cell) {
    int lower = bit - 1;
    for (int axis = 0; axis < cell.length; axis++) {
      if ((cell[axis] & bit) != 0) {
        cell[0] ^= lower;
      } else {
        int differing = (cell[0] ^ cell[axis]) & lower;
        cell[0] ^= differing;
        cell[axis] ^= differing;
      }
    }
  }
}
