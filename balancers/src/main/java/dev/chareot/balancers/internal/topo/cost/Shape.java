package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.stream.IntStream;

/**
 * The processors as a box. Axis 0 runs over a node's cores, and the rest over the grid's dimensions
 * that are longer than 1.
 */
public record Shape(int[] sizes, int[] strides, boolean[] wraps) {
  /** The axis along which no link is crossed. */
  public static final int CORES = 0;

  static Shape of(Machine machine) {
    Grid grid = machine.grid().orElseThrow();
    int[] linked = IntStream.range(0, grid.dimensions()).filter(d -> grid.size(d) > 1).toArray();
    int axes = linked.length + 1;
    Shape shape = new Shape(new int[axes], new int[axes], new boolean[axes]);
    shape.sizes[CORES] = machine.coresPerNode();
    shape.strides[CORES] = 1;
    for (int axis = 1; axis < axes; axis++) {
      shape.sizes[axis] = grid.size(linked[axis - 1]);
      shape.wraps[axis] = grid.wraps(linked[axis - 1]);
      shape.strides[axis] = shape.strides[axis - 1] * shape.sizes[axis - 1];
    }
    return shape;
  }

  /** The number of axes. */
  public int axes() {
    return sizes.length;
  }

  /** A processor's place along an axis. */
  public int coordinate(int processor, int axis) {
    return processor / strides[axis] % sizes[axis];
  }

  /** The length of an offset along an axis, the shorter way round. */
  public double length(int axis, double offset) {
    double straight = Math.abs(offset);
    return wraps[axis] ? Math.min(straight, sizes[axis] - straight) : straight;
  }

  /** The number of directions that {@link #step} takes. */
  public int directions() {
    return 2 * axes();
  }

  /** The next processor in a direction; the same one at the edge of a mesh. */
  public int step(int processor, int direction) {
    int axis = direction / 2;
    int place = coordinate(processor, axis);
    int next = direction % 2 == 0 ? place + 1 : place - 1;
    if (next < 0 || next == sizes[axis]) {
      next = wraps[axis] || axis == CORES ? Math.floorMod(next, sizes[axis]) : place;
    }
    return processor + (next - place) * strides[axis];
  }
}
