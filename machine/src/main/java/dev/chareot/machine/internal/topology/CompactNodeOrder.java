package dev.chareot.machine.internal.topology;

import java.util.Arrays;
import java.util.IntSummaryStatistics;

/**
 * Orders some nodes of a grid so that every run of them is compact. It halves their longest side
 * again and again, and visits first the half that is nearer to where it has just been.
 */
final class CompactNodeOrder {
  private final GridRoutes grid;
  private final int[] order;

  private CompactNodeOrder(GridRoutes grid, int[] places) {
    this.grid = grid;
    order = places.clone();
  }

  static int[] of(GridRoutes grid, int[] places) {
    CompactNodeOrder ordering = new CompactNodeOrder(grid, places);
    ordering.visit(0, places.length);
    return ordering.order;
  }

  private void visit(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int axis = longestSide(from, to);
    IntSummaryStatistics side = side(axis, from, to);
    int last = from == 0 ? 0 : grid.coordinate(order[from - 1], axis);
    int direction = 2 * last > side.getMin() + side.getMax() ? -1 : 1;
    long[] keys = new long[to - from];
    for (int i = from; i < to; i++) {
      long place = (long) direction * grid.coordinate(order[i], axis);
      keys[i - from] = (place << Integer.SIZE) | order[i];
    }
    Arrays.sort(keys);
    for (int i = from; i < to; i++) {
      order[i] = (int) keys[i - from];
    }
    int middle = (from + to) >>> 1;
    visit(from, middle);
    visit(middle, to);
  }

  private int longestSide(int from, int to) {
    int longest = 0;
    int longestExtent = 0;
    for (int axis = grid.axes().size() - 1; axis >= 0; axis--) {
      IntSummaryStatistics side = side(axis, from, to);
      if (side.getMax() - side.getMin() > longestExtent) {
        longest = axis;
        longestExtent = side.getMax() - side.getMin();
      }
    }
    return longest;
  }

  private IntSummaryStatistics side(int axis, int from, int to) {
    return Arrays.stream(order, from, to).map(n -> grid.coordinate(n, axis)).summaryStatistics();
  }
}
