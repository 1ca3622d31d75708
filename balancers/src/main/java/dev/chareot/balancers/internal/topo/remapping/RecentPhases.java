package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.graph.CsrGraph;
import dev.chareot.balancers.internal.topo.cost.MappingModel;

/**
 * Measures the swings between the forecast and the recent phases, on a sample of the chares, each
 * with one neighbour, so that the work does not grow with the graph.
 *
 * <p>Noise on single chares cancels in the product of two neighbours' changes, and a swing of a
 * region does not. Noise on a whole worker is told from a swing by its size alone: the root mean
 * square of the chares' relative changes.
 */
final class RecentPhases {
  /** The forecast's row. Each phase has a row after it, the newest first. */
  static final int FORECAST = 0;

  /** Changes that neighbours do not share count as a swing only beyond this size. */
  private static final double SCATTERED_NOISE = 0.55;

  /** A phase with this many times the latest one's load is taken to be of the JVM's warm-up. */
  private static final double WARM_UP_RATIO = 1.5;

  private static final int SAMPLES = 256;

  private final MappingModel model;

  /** For each row, the sampled loads, with neighbours side by side. */
  private final double[][] shares;

  private final double[] totals;
  private final double[][] swings;

  RecentPhases(MappingModel model) {
    this.model = model;
    Problem problem = model.problem();
    CsrGraph starGraph = model.traffic().starGraph();
    int samples = Math.min(SAMPLES, model.chares());
    shares = new double[problem.recentSteps().length + 1][2 * samples];
    totals = new double[shares.length];
    swings = new double[shares.length][shares.length];
    for (int sample = 0; sample < samples; sample++) {
      int chare = samples == model.chares() ? sample : SwapSample.pick(sample, model.chares());
      boolean alone = starGraph.degree(chare) == 0;
      read(problem, chare, 2 * sample);
      read(
          problem,
          alone ? (chare + 1) % model.chares() : SwapSample.neighbour(starGraph, chare, sample),
          2 * sample + 1);
    }
  }

  private void read(Problem problem, int chare, int slot) {
    double[] recent = problem.recentLoads(chare);
    double forecast = problem.graph().load(chare);
    for (int row = 0; row < shares.length; row++) {
      shares[row][slot] =
          row == FORECAST || Double.isNaN(recent[row - 1]) ? forecast : recent[row - 1];
      totals[row] += shares[row][slot];
    }
  }

  /**
   * A row's load for every chare, scaled to the forecast's total. A newer chare has its forecast.
   */
  double[] loadsOf(int row) {
    double[] forecast = model.loads();
    if (row == FORECAST) {
      return forecast;
    }
    double[] observed = new double[forecast.length];
    double total = 0;
    double forecastTotal = 0;
    for (int chare = 0; chare < observed.length; chare++) {
      observed[chare] = model.problem().recentLoads(chare)[row - 1];
      if (!Double.isNaN(observed[chare])) {
        total += observed[chare];
        forecastTotal += forecast[chare];
      }
    }
    for (int chare = 0; chare < observed.length; chare++) {
      boolean known = total > 0 && !Double.isNaN(observed[chare]);
      observed[chare] = known ? observed[chare] / total * forecastTotal : forecast[chare];
    }
    return observed;
  }

  /**
   * The row with the greatest product of swings from two others; the forecast's if none differs.
   */
  int farthestFrom(int one, int other) {
    int farthest = FORECAST;
    double most = 0;
    for (int row = 1; row < shares.length; row++) {
      boolean usable =
          totals[FORECAST] > 0 && totals[row] > 0 && totals[row] < WARM_UP_RATIO * totals[1];
      if (usable && swing(one, row) * swing(other, row) > most) {
        most = swing(one, row) * swing(other, row);
        farthest = row;
      }
    }
    return farthest;
  }

  double swing(int one, int other) {
    if (one != other && swings[one][other] == 0) {
      swings[one][other] = measure(shares[one], shares[other], totals[one] / totals[other]);
    }
    return swings[one][other];
  }

  private static double measure(double[] before, double[] after, double scale) {
    double shared = 0;
    double own = 0;
    double weights = 0;
    for (int slot = 0; slot < before.length; slot += 2) {
      double sum = before[slot] + scale * after[slot];
      double otherSum = before[slot + 1] + scale * after[slot + 1];
      if (sum > 0 && otherSum > 0) {
        double change = 2 * (sum - 2 * before[slot]) / sum;
        double otherChange = 2 * (otherSum - 2 * before[slot + 1]) / otherSum;
        // The lighter of the two sets the weight, so that one chare's pause counts for little.
        double weight = sum < otherSum ? sum : otherSum;
        shared += weight * change * otherChange;
        own += weight * change * change;
        weights += weight;
      }
    }
    double square = Math.max(shared, own - weights * SCATTERED_NOISE * SCATTERED_NOISE);
    return square > 0 ? Math.sqrt(square / weights) : 0;
  }
}
