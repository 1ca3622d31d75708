package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The processors arranged as a box, so that the search can treat all machines alike. Axis 0 runs
 * over a node's cores, and the rest over the grid's dimensions that are longer than 1. Nodes that
 * form no grid lie along one axis, in the machine's order.
 */
public record TopologyShape(Machine machine, int[] sizes, int[] strides, boolean[] wraps) {
  /** The axis along which no link is crossed. */
  public static final int CORES = 0;

  static TopologyShape of(Machine machine) {
    Optional<Grid> grid = machine.grid();
    int[] lengths = grid.map(TopologyShape::lengths).orElse(new int[] {machine.nodes()});
    int[] linked = IntStream.range(0, lengths.length).filter(d -> lengths[d] > 1).toArray();
    int axes = linked.length + 1;
    TopologyShape shape =
        new TopologyShape(machine, new int[axes], new int[axes], new boolean[axes]);
    shape.sizes[CORES] = machine.coresPerNode();
    shape.strides[CORES] = 1;
    for (int axis = 1; axis < axes; axis++) {
      shape.sizes[axis] = lengths[linked[axis - 1]];
      shape.wraps[axis] = grid.isPresent() && grid.get().wraps(linked[axis - 1]);
      shape.strides[axis] = shape.strides[axis - 1] * shape.sizes[axis - 1];
    }
    return shape;
  }

  private static int[] lengths(Grid grid) {
    return IntStream.range(0, grid.dimensions()).map(grid::size).toArray();
  }

  /** Whether hops add up axis by axis, and depend only on offsets. */
  public boolean isGrid() {
    return machine.grid().isPresent();
  }

  /** The number of axes. */
  public int axes() {
    return sizes.length;
  }

  /** A processor's place along an axis. */
  public int coordinate(int processor, int axis) {
    return processor / strides[axis] % sizes[axis];
  }

  /** The length of an offset along an axis of a grid, the shorter way round. */
  public double length(int axis, double offset) {
    double straight = Math.abs(offset);
    return wraps[axis] ? Math.min(straight, sizes[axis] - straight) : straight;
  }

  /** The mean of the hops there and back, which differ on one-way rings. */
  public float hops(int processorA, int processorB) {
    return HopDistanceCache.meanHops(machine, processorA, processorB);
  }

  /** The number of directions that {@link #step} takes. */
  public int directions() {
    return 2 * (sizes[CORES] > 1 ? axes() : axes() - 1);
  }

  /** The next processor in a direction; the same one at the edge of a mesh. */
  public int step(int processor, int direction) {
    int axis = axes() - 1 - direction / 2;
    int place = coordinate(processor, axis);
    int next = direction % 2 == 0 ? place + 1 : place - 1;
    if (next < 0 || next == sizes[axis]) {
      next = wraps[axis] || axis == CORES ? Math.floorMod(next, sizes[axis]) : place;
    }
    return processor + (next - place) * strides[axis];
  }
}
