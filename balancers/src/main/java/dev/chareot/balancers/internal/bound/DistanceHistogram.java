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
  NearestFirstFill fill(double capacity) {
    return new NearestFirstFill(capacity);
  }

  /** From the middle of a line, as from anywhere on a ring, the distances are 0, 1, 1, 2, 2, ... */
  private static int[] ofGrid(Grid grid) {
    int[] histogram = {1};
    for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
      int size = grid.size(dimension);
      int[] wider = new int[histogram.length + size / 2];
      for (int place = 1; place <= size; place++) {
        for (int distance = 0; distance < histogram.length; distance++) {
          wider[distance + place / 2] += histogram[distance];
        }
      }
      histogram = wider;
    }
    return histogram;
  }

  /** On an uneven tree no one node is best at every distance, so this takes the best of each. */
  private static int[] ofSwitches(Machine machine) {
    int[] within = machine.mostNodesWithin();
    return IntStream.range(0, within.length)
        .map(hops -> within[hops] - (hops == 0 ? 0 : within[hops - 1]))
        .toArray();
  }

  /** Fills the nodes with an amount, nearest first, as if it could be divided at will. */
  final class NearestFirstFill {
    private final double capacity;
    private int distance;
    private double room;

    private NearestFirstFill(double capacity) {
      this.capacity = capacity;
      room = nodes[0] * capacity;
    }

    /** Adds to the amount, and returns the sum of each added part times its distance. */
    double add(double amount) {
      double cost = 0;
      double remaining = amount;
      while (remaining > room && distance + 1 < nodes.length) {
        cost += room * distance;
        remaining -= room;
        distance++;
        room = nodes[distance] * capacity;
      }
      room -= remaining;
      return cost + remaining * distance;
    }
  }
}
