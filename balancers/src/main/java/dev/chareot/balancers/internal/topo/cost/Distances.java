package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.machine.Machine;

/**
 * The cost of a byte between two processors: its hops, and a little for leaving its processor.
 *
 * <p>On a grid, hops depend only on the offset between two nodes. Each node gets a code such that
 * the difference of two codes names that offset, so the table grows with the nodes and not with
 * their pairs.
 */
public final class Distances {
  /** Small beside a hop, so that it only breaks ties. */
  private static final double BETWEEN_CORES = 1.0 / 16;

  private static final int MAX_OFFSETS = 1 << 21;

  private final Machine machine;
  private final double leaving;
  private final int[] codes;
  private final float[] hopsByOffset;

  Distances(Machine machine, Shape shape) {
    this.machine = machine;
    leaving = machine.coresPerNode() > 1 ? BETWEEN_CORES : 0;
    double offsets = 1;
    for (int axis = 1; axis < shape.axes(); axis++) {
      offsets *= 2 * shape.sizes()[axis] - 1;
    }
    boolean tabled = offsets <= MAX_OFFSETS;
    codes = new int[tabled ? machine.processors() : 0];
    hopsByOffset = new float[tabled ? (int) offsets : 0];
    if (tabled) {
      fillTable(shape);
    }
  }

  /** The cost of one byte, the same in both directions. */
  public double between(int a, int b) {
    if (a == b) {
      return 0;
    }
    if (codes.length == 0) {
      return leaving + machine.hops(a, b);
    }
    return leaving + hopsByOffset[codes[a] - codes[b] + (hopsByOffset.length >> 1)];
  }

  private void fillTable(Shape shape) {
    int stride = 1;
    for (int axis = 1; axis < shape.axes(); axis++) {
      int farthest = shape.sizes()[axis] - 1;
      int span = 2 * farthest + 1;
      for (int processor = 0; processor < codes.length; processor++) {
        codes[processor] += shape.coordinate(processor, axis) * stride;
      }
      for (int code = 0; code < hopsByOffset.length; code++) {
        hopsByOffset[code] += (float) shape.length(axis, code / stride % span - farthest);
      }
      stride *= span;
    }
  }
}
