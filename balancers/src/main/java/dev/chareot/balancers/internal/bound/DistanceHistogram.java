package dev.chareot.balancers.internal.bound;

import dev.chareot.machine.Allocation;
import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How many nodes lie at each distance from the best-placed node of a machine.
 *
 * <p>The distance is a metric that never exceeds a route's hops: on a grid, every link counts as
 * two-way and other jobs' nodes as free.
 */
final class DistanceHistogram {
  private final int[] nodes;

  private DistanceHistogram(int[] nodes) {
    this.nodes = nodes;
  }

  static DistanceHistogram of(Machine machine) {
    Optional<Grid> grid = machine.grid().or(() -> machine.allocation().map(Allocation::grid));
    return new DistanceHistogram(
        grid.map(DistanceHistogram::ofGrid).orElseGet(() -> ofSwitches(machine)));
  }

  /** Starts to fill nodes of a capacity, the nearest first. */
  Filling fill(double capacity) {
    return new Filling(capacity);
  }

  /** From the middle of a line, as from anywhere on a ring, the distances are 0, 1, 1, 2, 2, ... */
  private static int[] ofGrid(Grid grid) {
    int[] shells = {1};
    for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
      int size = grid.size(dimension);
      int[] wider = new int[shells.length + size / 2];
      for (int place = 1; place <= size; place++) {
        for (int distance = 0; distance < shells.length; distance++) {
          wider[distance + place / 2] += shells[distance];
        }
      }
      shells = wider;
    }
    return shells;
  }

  /** Switches are filled in the order of the nodes, so none has more near it than node 0. */
  private static int[] ofSwitches(Machine machine) {
    int[] distances =
        IntStream.range(0, machine.nodes())
            .map(node -> machine.hops(0, node * machine.coresPerNode()))
            .toArray();
    int[] shells = new int[IntStream.of(distances).max().orElseThrow() + 1];
    IntStream.of(distances).forEach(distance -> shells[distance]++);
    return shells;
  }

  /** Pours an amount into the nodes, as if it could be divided at will. */
  final class Filling {
    private final double capacity;
    private int distance;
    private double room;

    private Filling(double capacity) {
      this.capacity = capacity;
      room = capacity;
    }

    /** Pours more, and returns its amount times its distance. */
    double add(double amount) {
      double cost = 0;
      double left = amount;
      while (left > room && distance + 1 < nodes.length) {
        cost += room * distance;
        left -= room;
        distance++;
        room = nodes[distance] * capacity;
      }
      room -= left;
      return cost + left * distance;
    }
  }
}
