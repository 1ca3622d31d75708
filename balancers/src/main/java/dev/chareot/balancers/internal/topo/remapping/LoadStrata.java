package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.graph.CsrGraph;

/** Sorts chares into strata by whether their load falls, stays or rises between patterns. */
final class LoadStrata {
  private static final int LEVELS = 3;

  /** A smaller swing drowns in single chares' noise, unless neighbours are averaged. */
  private static final double LEAST_CLEAR_SWING = 0.6;

  private static final int THRESHOLD_ROUNDS = 3;

  /**
   * This share of an observed load is added to the forecast, so that an idle chare can be scaled.
   */
  private static final double OBSERVED_SHARE = 0.02;

  private final CsrGraph graph;
  private final int[] strata;
  private int count = 1;

  LoadStrata(CsrGraph graph) {
    this.graph = graph;
    strata = new int[graph.size()];
  }

  int[] ofChares() {
    return strata;
  }

  int count() {
    return count;
  }

  /** Splits every stratum in three, by the change between two patterns that are a swing apart. */
  void split(double[] before, double[] after, double swing) {
    double[] changes = new double[strata.length];
    for (int chare = 0; chare < changes.length; chare++) {
      changes[chare] =
          (after[chare] - before[chare]) / (after[chare] + before[chare] + Double.MIN_NORMAL);
    }
    if (swing < LEAST_CLEAR_SWING) {
      changes = averaged(averaged(changes));
    }
    double threshold = threshold(changes);
    for (int chare = 0; chare < changes.length; chare++) {
      strata[chare] +=
          count * (changes[chare] < -threshold ? 0 : changes[chare] > threshold ? 2 : 1);
    }
    count *= LEVELS;
  }

  /** The forecast, with each stratum scaled to the load that it had in an observed phase. */
  double[] scaled(double[] forecast, double[] observed) {
    double[] pattern = new double[forecast.length];
    double[] weights = new double[count];
    double[] totals = new double[count];
    for (int chare = 0; chare < pattern.length; chare++) {
      pattern[chare] = forecast[chare] + OBSERVED_SHARE * observed[chare] + Double.MIN_NORMAL;
      weights[strata[chare]] += pattern[chare];
      totals[strata[chare]] += observed[chare];
    }
    for (int chare = 0; chare < pattern.length; chare++) {
      pattern[chare] = pattern[chare] / weights[strata[chare]] * totals[strata[chare]];
    }
    return pattern;
  }

  /**
   * Halfway between no change and the mean of those that are beyond the threshold, as in k-means.
   */
  private static double threshold(double[] changes) {
    double threshold = 0;
    for (int round = 0; round < THRESHOLD_ROUNDS; round++) {
      double sum = 0;
      double squares = 0;
      for (double change : changes) {
        double size = change < 0 ? -change : change;
        sum += size > threshold ? size : 0;
        squares += size > threshold ? size * size : 0;
      }
      // Weighting each change by its size keeps a small hot spot from being lost among the rest.
      threshold = sum > 0 ? squares / sum / 2 : 0;
    }
    return threshold;
  }

  private double[] averaged(double[] values) {
    int[] starts = graph.starts();
    int[] neighbours = graph.neighbours();
    double[] means = values.clone();
    for (int chare = 0; chare < means.length; chare++) {
      for (int arc = starts[chare]; arc < starts[chare + 1]; arc++) {
        means[chare] += values[neighbours[arc]];
      }
      means[chare] /= 1 + starts[chare + 1] - starts[chare];
    }
    return means;
  }
}
