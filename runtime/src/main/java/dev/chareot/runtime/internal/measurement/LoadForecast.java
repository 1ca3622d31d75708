package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Predicts the next phase's loads.
 *
 * <p>Cores differ in speed from one second to the next, and a strategy that chased that would
 * unbalance the next phase. So a measured load is averaged with its past while it stays within what
 * noise can explain, and taken as it is when it does not. A load that has moved the same way in two
 * phases running is expected to go on, at the slower of the two rates. Times from before the code
 * was compiled are forgotten.
 */
public final class LoadForecast {
  /** A load that changes by more than this factor, against the others, has really changed. */
  private static final double NOISE = 1.3;

  /** Two changes the same way, each by more than this share of a measured load, are a trend. */
  private static final double LEAST_MEASURED_TREND = 0.12;

  private static final double LEAST_DECLARED_TREND = 0.03;

  /** The weight of the latest phase. */
  private static final double LATEST = 0.4;

  /** Measured loads that fall by this factor in all are settling, and their past is no guide. */
  private static final double SETTLING = 1.15;

  private final boolean measured;
  private double lastTotal;
  private Map<ChareAddress, History> histories = Map.of();

  /**
   * One chare's past. Its loads are fractions of the total, so that a change in every load at once
   * is ignored.
   */
  private record History(double observed, double level, double change) {}

  /** With a fixed period, a strategy gets declared loads exactly as they were declared. */
  public static boolean isUsedBy(RunConfiguration settings) {
    int period = settings.balancing().period();
    return period == StepPlan.AUTO || (settings.measuresLoad() && period > 0);
  }

  public LoadForecast(boolean measured) {
    this.measured = measured;
  }

  /**
   * Returns the loads to balance on.
   *
   * @param chares the chares of the first loads; any further ones are background
   * @param lead how far to look ahead, as a share of the phase that ended
   */
  double[] next(List<ChareAddress> chares, double[] observed, double lead) {
    return next(chares, observed, Arrays.stream(observed).sum(), lead);
  }

  /** The same for some of a run's chares, given the load of all. */
  public double[] next(List<ChareAddress> chares, double[] observed, double total, double lead) {
    if (measured && total * SETTLING < lastTotal) {
      histories = Map.of();
    }
    lastTotal = total;
    double[] loads = observed.clone();
    Map<ChareAddress, History> updated = new HashMap<>();
    for (int i = 0; total > 0 && i < chares.size(); i++) {
      double share = observed[i] / total;
      History past = histories.getOrDefault(chares.get(i), new History(share, share, 0));
      double change = share - past.observed();
      double trend = trend(change, past.change(), share);
      if (trend == 0 && measured && share < past.level() * NOISE && past.level() < share * NOISE) {
        loads[i] = LATEST * observed[i] + (1 - LATEST) * total * past.level();
      }
      updated.put(chares.get(i), new History(share, loads[i] / total, change));
      loads[i] = Math.max(loads[i] / 2, loads[i] + lead * trend * total);
    }
    histories = updated;
    return loads;
  }

  private double trend(double change, double before, double share) {
    double slower = Math.min(Math.abs(change), Math.abs(before));
    double least = share * (measured ? LEAST_MEASURED_TREND : LEAST_DECLARED_TREND);
    boolean real = change * before > 0 && slower > least;
    return real ? Math.copySign(slower, change) : 0;
  }
}
