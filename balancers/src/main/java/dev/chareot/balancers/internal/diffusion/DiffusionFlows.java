package dev.chareot.balancers.internal.diffusion;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.Assignment;
import dev.chareot.balancers.internal.assignment.SortOrders;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The load that would cross between neighbours if it could be divided at will, by Cybenko's
 * diffusion with second-order steps. Each flow is a conductance times a difference of potentials,
 * so none runs in a circle.
 */
final class DiffusionFlows {
  private static final int MOST_STEPS = 500;

  /** How much of the last step's flow carries on, which speeds the spread over long distances. */
  private static final double MOMENTUM = 0.6;

  private final Problem problem;
  private final int[][] neighbours;
  private final double[][] conductances;
  private final double[] loads;
  private final double[] potentials;
  private final double[] potentialSteps;

  /** Diffuses until no processor's time is over a target. */
  DiffusionFlows(Assignment assignment, int[][] neighbours, double target) {
    problem = assignment.problem();
    this.neighbours = neighbours;
    conductances =
        IntStream.range(0, neighbours.length).mapToObj(this::conductances).toArray(double[][]::new);
    loads = IntStream.range(0, neighbours.length).mapToDouble(assignment::load).toArray();
    potentials = new double[loads.length];
    potentialSteps = new double[loads.length];
    for (int step = 0; step < MOST_STEPS && peak() > target && !problem.outOfTime(); step++) {
      step();
    }
  }

  /**
   * The conductance to each neighbour. It is small enough that no processor gives more in a step
   * than would level it with its neighbours.
   */
  private double[] conductances(int processor) {
    return Arrays.stream(neighbours[processor])
        .mapToDouble(
            other ->
                Math.min(problem.speed(processor), problem.speed(other))
                    / (1 + Math.max(neighbours[processor].length, neighbours[other].length)))
        .toArray();
  }

  private double time(int processor) {
    return loads[processor] / problem.speed(processor);
  }

  private double peak() {
    return IntStream.range(0, loads.length).mapToDouble(this::time).max().orElseThrow();
  }

  private void step() {
    for (int processor = 0; processor < loads.length; processor++) {
      potentialSteps[processor] = time(processor) + MOMENTUM * potentialSteps[processor];
      potentials[processor] += potentialSteps[processor];
    }
    for (int processor = 0; processor < loads.length; processor++) {
      for (int i = 0; i < neighbours[processor].length; i++) {
        loads[processor] -=
            conductances[processor][i]
                * (potentialSteps[processor] - potentialSteps[neighbours[processor][i]]);
      }
    }
  }

  /** The processors in an order in which load only ever flows to later ones. */
  int[] inFlowOrder() {
    return SortOrders.rising(IntStream.range(0, loads.length), processor -> -potentials[processor]);
  }

  /** The net flow from a processor to each of its neighbours. */
  double[] from(int processor) {
    double[] flows = new double[neighbours[processor].length];
    Arrays.setAll(
        flows,
        i ->
            conductances[processor][i]
                * (potentials[processor] - potentials[neighbours[processor][i]]));
    return flows;
  }

  /** A processor's load once all has flowed. */
  double settledLoad(int processor) {
    return loads[processor];
  }
}
