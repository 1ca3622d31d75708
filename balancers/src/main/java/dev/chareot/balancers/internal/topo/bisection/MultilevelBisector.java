package dev.chareot.balancers.internal.topo.bisection;

import dev.chareot.balancers.Problem;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Splits by traffic: shrinks the graph, cuts the small one, and mends the cut on the way back. */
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
  public byte[] split(BisectionProblem cut, int[] chares, int axis) {
    return solve(cut).sides();
  }

  /** Once time is up any answer will do, since the mapping is then given up. */
  private FmBipartition solve(BisectionProblem cut) {
    if (problem.outOfTime()) {
      return new FmBipartition(cut, new byte[cut.size()]);
    }
    if (cut.size() > COARSEST) {
      CoarsenedBisection coarse = CoarsenedBisection.of(cut, random);
      if (coarse.cut().size() < LEAST_SHRINKAGE * cut.size()) {
        FmBipartition halves = new FmBipartition(cut, coarse.project(solve(coarse.cut()).sides()));
        return problem.outOfTime() ? halves : halves.improve();
      }
    }
    return bestOf(Math.min(MAX_SEEDS, 2 + cut.size() / VERTICES_PER_SEED), () -> grow(cut));
  }

  /** One side starts as a single vertex, and grows as the balance is restored. */
  private FmBipartition grow(BisectionProblem cut) {
    int seed = random.nextInt(cut.size());
    double pull = cut.pulls()[seed];
    boolean lower = pull == 0 ? random.nextBoolean() : pull > 0;
    byte[] sides = new byte[cut.size()];
    Arrays.fill(sides, (byte) (lower ? 1 : 0));
    sides[seed] ^= 1;
    return new FmBipartition(cut, sides).improve();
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
