package dev.chareot.balancers.internal.topo.refinement;

import dev.chareot.balancers.internal.topo.cost.IncrementalPlacement;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Improves a mapping that has at most one chare on each processor, as MPI ranks do. That is a
 * quadratic assignment problem, in which only swaps keep the balance. It is annealed by swaps of
 * any two chares, and then finished by Taillard's robust tabu search.
 */
public final class PermutationSearch {
  /** A sweep tries all pairs, which is too dear on more. */
  private static final int MOST_PROCESSORS = 256;

  /**
   * The temperature is steered so that a sweep makes so many swaps for each chare at first. That
   * suits any traffic, however its sizes are spread.
   */
  private static final double FIRST_SWAP_RATE = 4;

  private static final double LAST_SWAP_RATE = 0.05;

  /** The factor by which a sweep raises or lowers the temperature. */
  private static final double STEERING = 1.05;

  /** Steering starts from this share of the mean chare's traffic. */
  private static final double FIRST_TEMPERATURE = 0.02;

  /** A way back is barred for up to so many steps for each chare. */
  private static final int LONGEST_TENURE = 2;

  /** Smaller changes are rounding, or swaps of equals. */
  private static final double LEAST_CHANGE = 1e-9;

  private final MappingModel model;
  private final FastRandom fastRandom;

  private PermutationSearch(MappingModel model, SplittableRandom random) {
    this.model = model;
    fastRandom = new FastRandom(random);
  }

  /** Whether a mapping is a permutation, of few enough processors to search. */
  public static boolean suits(MappingModel model, int[] mapping) {
    return model.processors() <= MOST_PROCESSORS
        && mapping.length <= model.processors()
        && Arrays.stream(mapping).distinct().count() == mapping.length;
  }

  /** A mapping that costs no more than one that {@link #suits}, after sweeps over all pairs. */
  public static int[] improve(
      MappingModel model, int[] mapping, int sweeps, SplittableRandom random) {
    PermutationSearch search = new PermutationSearch(model, random);
    // Each stage begins with a table that takes time in the cube of the processors.
    int[] annealed = model.problem().outOfTime() ? mapping : search.anneal(mapping, sweeps);
    return model.problem().outOfTime() ? annealed : search.tabuSearch(annealed, sweeps);
  }

  private int[] anneal(int[] mapping, int sweeps) {
    QuadraticAssignment assignment = new QuadraticAssignment(model, mapping);
    double temperature =
        FIRST_TEMPERATURE * new IncrementalPlacement(model, mapping).cost() / mapping.length;
    for (int sweep = 0; sweep < sweeps && !model.problem().outOfTime(); sweep++) {
      double cooling = StrictMath.pow(LAST_SWAP_RATE / FIRST_SWAP_RATE, (double) sweep / sweeps);
      boolean tooHot = sweep(assignment, temperature) > FIRST_SWAP_RATE * cooling * mapping.length;
      temperature = tooHot ? temperature / STEERING : temperature * STEERING;
    }
    return Arrays.copyOf(assignment.best(), mapping.length);
  }

  /** Offers each pair a swap, and returns how many took it. */
  private int sweep(QuadraticAssignment assignment, double temperature) {
    int swaps = 0;
    for (int a = 0; a < model.chares(); a++) {
      for (int b = a + 1; b < assignment.size(); b++) {
        double rise = assignment.rise(a, b);
        if (rise < temperature * fastRandom.exponential()
            && Math.abs(rise) > LEAST_CHANGE
            && assignment.maySwap(a, b)) {
          assignment.swap(a, b);
          swaps++;
        }
      }
    }
    return swaps;
  }

  /**
   * Makes the best swap again and again, even if it is uphill. For a while it may not take both
   * chares back to where they were, unless that beats the best mapping so far.
   */
  private int[] tabuSearch(int[] mapping, int steps) {
    QuadraticAssignment assignment = new QuadraticAssignment(model, mapping);
    int[][] tabuUntil = new int[assignment.size()][assignment.size()];
    for (int step = 1; step <= steps && !model.problem().outOfTime(); step++) {
      int[] pair = bestSwap(assignment, tabuUntil, step);
      for (int chare : pair) {
        tabuUntil[chare][assignment.processorOf(chare)] =
            step + 1 + fastRandom.below(LONGEST_TENURE * mapping.length);
      }
      if (pair.length > 0) {
        assignment.swap(pair[0], pair[1]);
      }
    }
    return Arrays.copyOf(assignment.best(), mapping.length);
  }

  /** The two chares of the best swap that is allowed; none if there is none. */
  private int[] bestSwap(QuadraticAssignment assignment, int[][] tabuUntil, int step) {
    int[] pair = {};
    double least = Double.POSITIVE_INFINITY;
    for (int a = 0; a < model.chares(); a++) {
      for (int b = a + 1; b < assignment.size(); b++) {
        double rise = assignment.rise(a, b);
        if (rise < least && Math.abs(rise) > LEAST_CHANGE && assignment.maySwap(a, b)) {
          boolean tabu =
              tabuUntil[a][assignment.processorOf(b)] > step
                  && tabuUntil[b][assignment.processorOf(a)] > step;
          if (!tabu || assignment.aboveBest() + rise < -LEAST_CHANGE) {
            least = rise;
            pair = new int[] {a, b};
          }
        }
      }
    }
    return pair;
  }
}
