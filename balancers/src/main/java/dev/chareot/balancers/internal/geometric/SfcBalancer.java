package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import dev.chareot.machine.Grid;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Balances along a space-filling curve. It orders the chares along one Hilbert curve and the
 * processors along another, and cuts the chares into the runs that minimize the longest time.
 */
public final class SfcBalancer implements Balancer {
  private static final int SEARCH_STEPS = 60;

  @Override
  public Mapping balance(Problem problem) {
    Assignment pinned = Assignment.pinned(problem);
    ChareCoordinates coordinates = ChareCoordinates.of(problem.graph());
    int[] chares =
        HilbertCurve.sort(
            pinned.unplaced().toArray(), coordinates.dimensions(), coordinates::along);
    double[] weights = Arrays.stream(chares).mapToDouble(problem.graph()::load).toArray();
    if (Arrays.stream(weights).sum() == 0) {
      Arrays.fill(weights, 1);
    }
    int[] runs = cut(weights, processorCurve(problem.machine()), pinned);
    for (int i = 0; i < chares.length; i++) {
      pinned.move(chares[i], runs[i]);
    }
    return pinned.toMapping();
  }

  private static int[] processorCurve(Machine machine) {
    if (machine.grid().isEmpty()) {
      return SortOrders.compact(machine);
    }
    Grid grid = machine.grid().orElseThrow();
    return HilbertCurve.sort(
        IntStream.range(0, machine.processors()).toArray(),
        grid.dimensions(),
        (axis, processor) -> grid.coordinate(machine.nodeOf(processor), axis));
  }

  /** The processor of each place on the curve. */
  private static int[] cut(double[] weights, int[] processors, Assignment pinned) {
    int[] runs = new int[weights.length];
    double total = Arrays.stream(weights).sum();
    double low = 0;
    double high = 2 * pinned.timeWith(pinned.earliestWith(total), total);
    for (int step = 0; step < SEARCH_STEPS; step++) {
      double level = (low + high) / 2;
      if (fill(level, weights, processors, pinned, runs)) {
        high = level;
      } else {
        low = level;
      }
    }
    fill(high, weights, processors, pinned, runs);
    return runs;
  }

  /** Fills each processor in turn up to a time, and says whether every chare found room. */
  private static boolean fill(
      double level, double[] weights, int[] processors, Assignment pinned, int[] runs) {
    int next = 0;
    for (int processor : processors) {
      double room = level * pinned.problem().speed(processor) - pinned.load(processor);
      while (next < weights.length && weights[next] <= room) {
        room -= weights[next];
        runs[next++] = processor;
      }
    }
    return next == weights.length;
  }

  @Override
  public String description() {
    return "cuts a Hilbert curve through the chares into runs of equal load";
  }
}
