package dev.chareot.runtime.internal.multilevel;

import dev.chareot.balancers.Effort;
import dev.chareot.machine.Machine;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * What a refinement minimizes, and within what.
 *
 * @param strides differences between the numbers of processors that lie near each other
 * @param speeds of each processor
 * @param limit the most imbalance that may be left
 * @param aim the imbalance to aim at, which is at most the limit
 */
public record RefinementRules(
    Distance distance,
    int[] strides,
    int[] jvmOfProcessor,
    double[] speeds,
    double limit,
    double aim,
    Effort effort) {

  /** The cost of a byte between two processors, which is the same in both directions. */
  @FunctionalInterface
  public interface Distance {
    float between(int first, int second);
  }

  /**
   * The strides of a grid's axes. On another machine, runs of consecutive nodes are close together.
   */
  public static int[] stridesOf(Machine machine) {
    IntStream nodes =
        machine
            .grid()
            .map(
                grid ->
                    IntStream.range(0, grid.dimensions())
                        .filter(axis -> grid.size(axis) > 1)
                        .map(
                            axis ->
                                IntStream.range(0, axis)
                                    .map(grid::size)
                                    .reduce(1, Math::multiplyExact)))
            .orElse(IntStream.iterate(1, stride -> stride < machine.nodes(), stride -> 2 * stride));
    return IntStream.concat(IntStream.of(1), nodes.map(stride -> stride * machine.coresPerNode()))
        .distinct()
        .toArray();
  }

  /** A processor that is one stride away. */
  int stepFrom(int processor, SplittableRandom random) {
    int stride = strides[random.nextInt(strides.length)];
    return Math.floorMod(processor + (random.nextBoolean() ? stride : -stride), processors());
  }

  int scatteredRounds() {
    return switch (effort) {
      case FAST -> 30;
      case NORMAL -> 100;
      case BEST -> 300;
    };
  }

  int processors() {
    return speeds.length;
  }

  int rounds() {
    return switch (effort) {
      case FAST -> 3;
      case NORMAL -> 6;
      case BEST -> 12;
    };
  }

  /** The moves that are proposed for each vertex in a round. */
  int sweeps() {
    return switch (effort) {
      case FAST -> 40;
      case NORMAL -> 100;
      case BEST -> 400;
    };
  }
}
