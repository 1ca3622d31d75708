package dev.chareot.balancers.internal.assignment;

import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lists the few processors that count as next to each processor. On a grid they are the same core
 * of the adjacent nodes, and cores of its own node. Elsewhere they are those 1, 2, 4 and 8 places
 * away in the compact order. The relation is symmetric, and connects the machine.
 */
public final class ProcessorNeighbours {
  private static final int[] OFFSETS = {-1, 1, -2, 2, -4, 4, -8, 8};

  private ProcessorNeighbours() {}

  /** Each processor's neighbours. */
  public static int[][] of(Machine machine) {
    return machine.grid().map(grid -> onGrid(machine, grid)).orElseGet(() -> inOrder(machine));
  }

  private static int[][] onGrid(Machine machine, Grid grid) {
    int cores = machine.coresPerNode();
    int[][] neighbours = new int[machine.processors()][];
    for (int processor = 0; processor < neighbours.length; processor++) {
      int node = processor / cores;
      int core = processor % cores;
      neighbours[processor] =
          IntStream.concat(
                  around(core, cores).map(other -> node * cores + other),
                  adjacentNodes(grid, node).map(other -> other * cores + core))
              .toArray();
    }
    return neighbours;
  }

  private static IntStream adjacentNodes(Grid grid, int node) {
    int[] place =
        IntStream.range(0, grid.dimensions()).map(d -> grid.coordinate(node, d)).toArray();
    IntStream.Builder nodes = IntStream.builder();
    for (int dimension = 0; dimension < place.length; dimension++) {
      int own = place[dimension];
      for (int next : new int[] {own - 1, own + 1}) {
        place[dimension] = Math.floorMod(next, grid.size(dimension));
        if (place[dimension] != own && (place[dimension] == next || grid.wraps(dimension))) {
          nodes.add(grid.nodeAt(place));
        }
      }
      place[dimension] = own;
    }
    return nodes.build().distinct();
  }

  private static int[][] inOrder(Machine machine) {
    int[] order = SortOrders.compact(machine);
    int[][] neighbours = new int[order.length][];
    for (int rank = 0; rank < order.length; rank++) {
      neighbours[order[rank]] = around(rank, order.length).map(other -> order[other]).toArray();
    }
    return neighbours;
  }

  private static IntStream around(int rank, int count) {
    return Arrays.stream(OFFSETS).map(offset -> rank + offset).filter(at -> at >= 0 && at < count);
  }
}
