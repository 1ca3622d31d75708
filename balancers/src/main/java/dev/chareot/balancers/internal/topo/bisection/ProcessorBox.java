package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.internal.graph.CsrIndex;
import dev.chareot.balancers.internal.topo.cost.JvmCrossings;
import dev.chareot.balancers.internal.topo.cost.TopologyShape;
import java.util.Arrays;

/**
 * Some processors, and the smallest box that holds them, which starts at {@code lows} and is {@code
 * sizes} long along each axis of the machine. They fill it unless they were parted by JVM.
 *
 * @param members in the order of their JVMs' ranks, and then of their numbers
 */
public record ProcessorBox(TopologyShape shape, int[] members, int[] lows, int[] sizes) {
  /**
   * The halves of a box.
   *
   * @param axis along which they lie side by side; that of the cores if there is none
   */
  public record Halves(ProcessorBox lower, ProcessorBox upper, int axis) {
    ProcessorBox onSide(int side) {
      return side == 0 ? lower : upper;
    }
  }

  /** The box of all processors. */
  public static ProcessorBox whole(TopologyShape shape) {
    int[] ranks = new int[shape.machine().processors()];
    JvmCrossings crossings = shape.crossings();
    int jvms = 1;
    for (int processor = 0; crossings != null && processor < ranks.length; processor++) {
      ranks[processor] = crossings.rankOf(processor);
      jvms = Math.max(jvms, ranks[processor] + 1);
    }
    return around(shape, CsrIndex.byKey(ranks, ranks.length, jvms).items());
  }

  static ProcessorBox around(TopologyShape shape, int... members) {
    int[] lows = new int[shape.axes()];
    int[] sizes = new int[shape.axes()];
    for (int axis = 0; axis < lows.length; axis++) {
      int low = Integer.MAX_VALUE;
      int high = 0;
      for (int processor : members) {
        int place = shape.coordinate(processor, axis);
        low = Math.min(low, place);
        high = Math.max(high, place);
      }
      lows[axis] = low;
      sizes[axis] = high - low + 1;
    }
    return new ProcessorBox(shape, members, lows, sizes);
  }

  /** The number of processors. */
  public int processors() {
    return members.length;
  }

  /** Adds up a value that every processor has. */
  double sum(double[] values) {
    double sum = 0;
    for (int rank = members.length - 1; rank >= 0; rank--) {
      sum += values[members[rank]];
    }
    return sum;
  }

  /**
   * Cuts a box of several processors: between its JVMs if their borders count, and otherwise across
   * its longest axis.
   */
  public Halves halves() {
    int lower = membersBeforeJvmCut();
    return lower > 0 ? halvesByJvm(lower) : halvesAlong(cutAxis());
  }

  boolean overlaps(ProcessorBox other, int axis) {
    return lows[axis] < other.lows[axis] + other.sizes[axis]
        && other.lows[axis] < lows[axis] + sizes[axis];
  }

  /** The hops between two centres along one axis, and the cost of crossing between their JVMs. */
  double distance(ProcessorBox other, int axis) {
    return hops(other, axis) + shape.crossingCost(middleMember(), other.middleMember());
  }

  /** A whole ring is equally near to everything. */
  private double hops(ProcessorBox other, int axis) {
    if (axis == TopologyShape.CORES
        || (shape.wraps()[axis] && other.sizes[axis] == shape.sizes()[axis])) {
      return 0;
    }
    if (isListed(axis)) {
      return shape.hops(middleMember(), other.middleMember());
    }
    return shape.length(axis, centre(axis) - other.centre(axis));
  }

  private int membersBeforeJvmCut() {
    JvmCrossings crossings = shape.crossings();
    if (crossings == null) {
      return 0;
    }
    int cut =
        crossings.cutBetween(
            crossings.rankOf(members[0]), crossings.rankOf(members[members.length - 1]));
    int before = 0;
    while (crossings.rankOf(members[before]) < cut) {
      before++;
    }
    return before;
  }

  private Halves halvesByJvm(int count) {
    ProcessorBox first = around(shape, Arrays.copyOf(members, count));
    ProcessorBox second = around(shape, Arrays.copyOfRange(members, count, members.length));
    for (int axis = 1; axis < sizes.length; axis++) {
      if (!first.overlaps(second, axis)) {
        return first.lows[axis] < second.lows[axis]
            ? new Halves(first, second, axis)
            : new Halves(second, first, axis);
      }
    }
    return new Halves(first, second, TopologyShape.CORES);
  }

  private Halves halvesAlong(int axis) {
    int border = lows[axis] + (isListed(axis) ? widestGap(axis) : sizes[axis] / 2);
    int[][] sides = new int[2][members.length];
    int[] counts = new int[2];
    for (int processor : members) {
      int side = shape.coordinate(processor, axis) < border ? 0 : 1;
      sides[side][counts[side]++] = processor;
    }
    return new Halves(
        around(shape, Arrays.copyOf(sides[0], counts[0])),
        around(shape, Arrays.copyOf(sides[1], counts[1])),
        axis);
  }

  /** The axis to cut, which is the longest. A node's cores are split only when one node is left. */
  private int cutAxis() {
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
    for (int turn = 0; turn < sizes[axis]; turn++) {
      int lower = middle + (turn % 2 == 0 ? -turn / 2 : (turn + 1) / 2);
      int first = (lows[axis] + lower) * stride;
      float gap = lower > 0 && lower < sizes[axis] ? shape.hops(first - stride, first) : 0;
      if (gap > most) {
        widest = lower;
        most = gap;
      }
    }
    return widest;
  }

  private int middleMember() {
    return members[members.length / 2];
  }

  private double centre(int axis) {
    return lows[axis] + sizes[axis] / 2.0;
  }
}
