package dev.chareot.balancers.internal.topo.refinement;

/**
 * How the temperature and the penalties change during one annealing. Both are fractions of a
 * typical bad move's cost.
 *
 * @param sweeps how many moves are proposed for each chare
 * @param lastTemperature the last one before the quench
 * @param penaltyWeight as in {@link AnnealingParameters}
 * @param firstSmoothing how far multicast costs are smoothed at first
 * @param last whether no finer level follows, so that it must end cold and within the target
 */
public record CoolingSchedule(
    int sweeps,
    double firstTemperature,
    double lastTemperature,
    double penaltyWeight,
    double firstSmoothing,
    BalanceTightening tightening,
    boolean last) {
  /**
   * In the last annealing, the sweeps after this share are a quench, in which the temperature falls
   * to 0.
   */
  private static final double COOLING_PART = 0.85;

  double temperature(int sweep) {
    if (!last) {
      return between(firstTemperature, lastTemperature, (double) sweep / sweeps);
    }
    double quench = after(COOLING_PART, sweep);
    return between(firstTemperature, lastTemperature, cooled(sweep)) * (1 - quench * quench);
  }

  double weightGrowth(int sweep) {
    return last ? between(1, tightening.weightGrowth(), after(tightening.start(), sweep)) : 1;
  }

  /** The flat penalty for any overload at all. */
  double flatPenalty(int sweep) {
    double progress = last ? after(tightening.start(), sweep) : 0;
    return tightening.lastFlatPenalty() * progress * progress * progress;
  }

  /** How far multicast costs are smoothed. */
  double smoothing(int sweep) {
    return last ? firstSmoothing * (1 - cooled(sweep)) : firstSmoothing;
  }

  private double cooled(int sweep) {
    return Math.min(1, (sweep + 1) / (COOLING_PART * sweeps));
  }

  /** How far the sweeps after a part of them have come, from 0 to 1. */
  private double after(double part, int sweep) {
    return Math.max(0, ((sweep + 1.0) / sweeps - part) / (1 - part));
  }

  private static double between(double first, double end, double progress) {
    return first * StrictMath.pow(end / first, progress);
  }
}
