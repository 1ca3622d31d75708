package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.assignment.HopDistanceCache;
import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The processors arranged as a box, so that the search can treat all machines alike. Axis 0 runs
 * over a node's cores, and the rest over the grid's dimensions that are longer than 1. Nodes that
 * form no grid lie along one axis, in the machine's order.
 *
 * @param crossings null unless the borders between JVMs count
 */
public record TopologyShape(
    Machine machine,
    @Nullable JvmCrossings crossings,
    int[] sizes,
    int[] strides,
    boolean[] wraps) {
  /** The axis along which no link is crossed. */
  public static final int CORES = 0;

  static TopologyShape of(Machine machine, @Nullable JvmCrossings crossings) {
    Grid grid = machine.grid().orElse(null);
    int dimensions = grid == null ? 1 : grid.dimensions();
    int[] sizes = new int[dimensions + 1];
    int[] strides = new int[dimensions + 1];
    boolean[] wraps = new boolean[dimensions + 1];
    sizes[CORES] = machine.coresPerNode();
    strides[CORES] = 1;
    int axes = 1;
    for (int dimension = 0; dimension < dimensions; dimension++) {
      sizes[axes] = grid == null ? machine.nodes() : grid.size(dimension);
      wraps[axes] = grid != null && grid.wraps(dimension);
      strides[axes] = strides[axes - 1] * sizes[axes - 1];
      axes += sizes[axes] > 1 ? 1 : 0;
    }
    return new TopologyShape(
        machine,
        crossings,
        Arrays.copyOf(sizes, axes),
        Arrays.copyOf(strides, axes),
        Arrays.copyOf(wraps, axes));
  }

  /** Whether hops add up axis by axis, and depend only on offsets. */
  public boolean isGrid() {
    return machine.grid().isPresent();
  }

  /** Whether all processors share a node and a JVM, so that no byte makes a hop or a crossing. */
  public boolean isOneNode() {
    return axes() == 1 && crossings == null;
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

  /** What a byte between two processors costs for crossing between JVMs. */
  public float crossingCost(int processorA, int processorB) {
    return crossings == null ? 0 : crossings.cost(processorA, processorB);
  }

  /** Whether some processors may be no hop apart, as cores of a node and workers of a JVM are. */
  boolean hasSharedMemory() {
    return sizes[CORES] > 1 || machine.isReal();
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
