package dev.chareot.balancers.internal.topo.remapping;

import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.cost.ProcessorCapacities;

/**
 * The patterns, besides the forecast, that the load has lately swung between.
 *
 * <p>Chares are sorted into strata by whether their load rises, stays or falls from one pattern to
 * another. A pattern is then the forecast with each stratum scaled as a whole, which leaves out the
 * noise of the observed phase. A mapping that shares each stratum evenly is balanced for all.
 *
 * @param loads for each pattern, each chare's load in the model's unit
 * @param strata each chare's stratum, below {@code strataCount}
 * @param swing how far the farthest pattern is from the forecast, as {@link RecentPhases} measures
 */
public record LoadPatterns(double[][] loads, int[] strata, int strataCount, double swing) {
  /** Half of the workers slowed by a quarter in one phase, and the rest in another, give 0.22. */
  private static final double LEAST_SWING = 0.245;

  private static final double LEAST_FAINT_SWING = 0.08;

  /** No pattern but the forecast. */
  public static LoadPatterns none(MappingModel model) {
    return new LoadPatterns(new double[0][], new int[model.chares()], 1, 0);
  }

  /** The patterns in a problem's recent loads; none if those differ only as timings do. */
  public static LoadPatterns of(MappingModel model) {
    return of(model, LEAST_SWING);
  }

  /** The patterns, with those that may be mere noise. They justify staying, but never moving. */
  public static LoadPatterns faint(MappingModel model) {
    return of(model, LEAST_FAINT_SWING);
  }

  private static LoadPatterns of(MappingModel model, double leastSwing) {
    if (model.problem().recentSteps().length < 2) {
      return none(model);
    }
    RecentPhases phases = new RecentPhases(model);
    int first = phases.farthestFrom(RecentPhases.FORECAST, RecentPhases.FORECAST);
    int second = phases.farthestFrom(RecentPhases.FORECAST, first);
    double toFirst = phases.swing(RecentPhases.FORECAST, first);
    double toSecond = phases.swing(RecentPhases.FORECAST, second);
    double between = phases.swing(first, second);
    if (Math.max(toFirst, between) <= leastSwing) {
      return none(model);
    }
    double[] forecast = model.loads();
    double[] firstLoads = phases.loadsOf(first);
    double[] secondLoads = phases.loadsOf(second);
    LoadStrata strata = new LoadStrata(model.traffic().starGraph());
    boolean threeApart = Math.min(toSecond, between) > leastSwing;
    if (threeApart) {
      strata.split(forecast, firstLoads, toFirst);
      strata.split(forecast, secondLoads, toSecond);
    } else if (between > toFirst) {
      // The forecast lies between two extremes, and the swing shows most clearly between those.
      strata.split(secondLoads, firstLoads, between);
    } else {
      strata.split(forecast, firstLoads, toFirst);
    }
    double[] pattern = strata.scaled(forecast, firstLoads);
    double[][] loads =
        threeApart || between > toFirst
            ? new double[][] {pattern, strata.scaled(forecast, secondLoads)}
            : new double[][] {pattern};
    return new LoadPatterns(loads, strata.ofChares(), strata.count(), toFirst);
  }

  /** Whether the forecast is the only pattern. */
  public boolean isEmpty() {
    return loads.length == 0;
  }

  /** The longest time of any processor under any of these patterns; 0 if there is none. */
  public double peak(ProcessorCapacities capacities, int[] mapping) {
    double peak = 0;
    for (double[] pattern : loads) {
      double[] sums = new double[capacities.speeds().length];
      for (int chare = 0; chare < mapping.length; chare++) {
        sums[mapping[chare]] += pattern[chare];
      }
      peak = Math.max(peak, capacities.peak(sums));
    }
    return peak;
  }
}
