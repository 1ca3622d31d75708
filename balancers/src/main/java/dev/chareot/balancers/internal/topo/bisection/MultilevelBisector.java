package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.Problem;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Bisects by traffic: coarsens the graph, bisects the coarsest form, and refines the bisection at
 * each finer level.
 */
final class MultilevelBisector implements GraphBisector {
  private static final int COARSEST = 48;
  private static final double LEAST_SHRINKAGE = 0.9;
  private static final int MAX_SEEDS = 4;
  private static final int VERTICES_PER_SEED = 8;

  private final Problem problem;
  private final SplittableRandom random;

  MultilevelBisector(Problem problem, SplittableRandom random) {
    this.problem = problem;
    this.random = random;
  }

  @Override
  public byte[] split(BisectionProblem bisection, int[] chares, int axis) {
    return solve(bisection).sides();
  }

  /** Once time is up any answer will do, since the mapping is then given up. */
  private FmBipartition solve(BisectionProblem bisection) {
    if (problem.outOfTime()) {
      return new FmBipartition(bisection, new byte[bisection.size()]);
    }
    if (bisection.size() > COARSEST) {
      CoarsenedBisection coarse = CoarsenedBisection.of(bisection, random);
      if (coarse.bisection().size() < LEAST_SHRINKAGE * bisection.size()) {
        FmBipartition bipartition =
            new FmBipartition(bisection, coarse.project(solve(coarse.bisection()).sides()));
        return problem.outOfTime() ? bipartition : bipartition.improve();
      }
    }
    return bestOf(
        Math.min(MAX_SEEDS, 2 + bisection.size() / VERTICES_PER_SEED), () -> grow(bisection));
  }

  /**
   * Bisects by greedy graph growing: one side starts as a single vertex, and grows until the
   * balance is restored.
   */
  private FmBipartition grow(BisectionProblem bisection) {
    int seed = random.nextInt(bisection.size());
    double externalCost = bisection.externalCosts()[seed];
    boolean lower = externalCost == 0 ? random.nextBoolean() : externalCost > 0;
    byte[] sides = new byte[bisection.size()];
    Arrays.fill(sides, (byte) (lower ? 1 : 0));
    sides[seed] ^= 1;
    return new FmBipartition(bisection, sides).improve();
  }

  private FmBipartition bestOf(int count, Supplier<FmBipartition> attempt) {
    FmBipartition best = attempt.get();
    for (int i = 1; i < count && !problem.outOfTime(); i++) {
      FmBipartition next = attempt.get();
      best = next.isBetterThan(best) ? next : best;
    }
    return best;
  }
}
