package dev.chareot.balancers.internal.geometric;

import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Orthogonal recursive bisection: halves a set of chares across its longest side, and the
 * processors with it, until each part has one processor.
 */
public final class OrthogonalBisection {
  private static final int LEVEL_SEARCH_STEPS = 60;

  private final ChareCoordinates coordinates;
  private final IntToDoubleFunction weight;
  private final int[] processors;

  /** The load that the first so many of {@link #processors} have room for. */
  private final double[] roomBefore;

  private final int[] homes;

  private OrthogonalBisection(
      Assignment assignment,
      ChareCoordinates coordinates,
      IntToDoubleFunction weight,
      double total) {
    this.coordinates = coordinates;
    this.weight = weight;
    processors = SortOrders.compact(assignment.problem().machine());
    roomBefore = new double[processors.length + 1];
    homes = assignment.toMapping().toArray();
    measureRoom(assignment, total);
  }

  /**
   * Shares chares out by weight, into the room that an assignment leaves.
   *
   * @return the assignment's mapping with these chares added
   */
  public static int[] of(
      Assignment assignment,
      int[] chares,
      ChareCoordinates coordinates,
      IntToDoubleFunction weight) {
    double total = Arrays.stream(chares).mapToDouble(weight).sum();
    OrthogonalBisection bisection =
        total > 0
            ? new OrthogonalBisection(assignment, coordinates, weight, total)
            : new OrthogonalBisection(assignment, coordinates, chare -> 1, chares.length);
    bisection.split(chares, 0, bisection.processors.length);
    return bisection.homes;
  }

  /**
   * Finds by binary search the time at which the processors' room equals the total weight, and
   * records each processor's room at that time.
   */
  private void measureRoom(Assignment assignment, double total) {
    double low = 0;
    double high = assignment.timeWith(assignment.earliestWith(total), total);
    for (int step = 0; step < LEVEL_SEARCH_STEPS; step++) {
      double level = (low + high) / 2;
      if (fillTo(level, assignment) < total) {
        low = level;
      } else {
        high = level;
      }
    }
    fillTo(high, assignment);
  }

  private double fillTo(double level, Assignment assignment) {
    for (int i = 0; i < processors.length; i++) {
      double room =
          level * assignment.problem().speed(processors[i]) - assignment.load(processors[i]);
      roomBefore[i + 1] = roomBefore[i] + Math.max(0, room);
    }
    return roomBefore[processors.length];
  }

  private void split(int[] chares, int first, int end) {
    if (end - first == 1 || chares.length == 0) {
      Arrays.stream(chares).forEach(chare -> homes[chare] = processors[first]);
      return;
    }
    int axis = longestSide(chares);
    int[] sorted =
        SortOrders.rising(Arrays.stream(chares), chare -> coordinates.along(axis, chare));
    int middle = (first + end) / 2;
    double share = (roomBefore[middle] - roomBefore[first]) / (roomBefore[end] - roomBefore[first]);
    int cut = cut(sorted, share);
    split(Arrays.copyOfRange(sorted, 0, cut), first, middle);
    split(Arrays.copyOfRange(sorted, cut, sorted.length), middle, end);
  }

  /** Ties go to the last axis, as the machine's own do, so that like grids are cut alike. */
  private int longestSide(int[] chares) {
    int longest = 0;
    double most = 0;
    for (int axis = 0; axis < coordinates.dimensions(); axis++) {
      double extent = coordinates.extent(axis, Arrays.stream(chares));
      if (extent >= most) {
        longest = axis;
        most = extent;
      }
    }
    return longest;
  }

  /** How many of the first chares come nearest to a share of the weight. */
  private int cut(int[] chares, double share) {
    double wanted = share * Arrays.stream(chares).mapToDouble(weight).sum();
    int cut = 0;
    while (cut < chares.length && (share == 1 || weight.applyAsDouble(chares[cut]) / 2 < wanted)) {
      wanted -= weight.applyAsDouble(chares[cut++]);
    }
    return cut;
  }
}
