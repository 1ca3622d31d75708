package dev.chareot.balancers.internal.topo.refinement;

/**
 * How an annealing cools. Temperatures and charges are fractions of what a typical bad move costs.
 *
 * @param sweeps how many destinations each chare is offered
 * @param hot the first temperature
 * @param cold the last temperature before the quench
 * @param stiffness as in {@link AnnealingParameters}
 * @param firstBlur how far multicast costs are blurred at first
 * @param last whether it ends frozen and within the level, with no finer annealing to follow
 */
public record CoolingSchedule(
    int sweeps, double hot, double cold, double stiffness, double firstBlur, boolean last) {
  /** In a last annealing, the sweeps after this part take out what the heat left. */
  private static final double COOLING_PART = 0.85;

  /** Balance is enforced from this part on, while there is still heat to rearrange for it. */
  private static final double SOFT_PART = 0.6;

  /** By the end, overload costs this many times as much. */
  private static final double HARDENING = 1000;

  private static final double LAST_FINE = 2;

  double temperature(int sweep) {
    if (!last) {
      return between(hot, cold, (double) sweep / sweeps);
    }
    double quench = after(COOLING_PART, sweep);
    return between(hot, cold, cooled(sweep)) * (1 - quench * quench);
  }

  double hardening(int sweep) {
    return last ? between(1, HARDENING, after(SOFT_PART, sweep)) : 1;
  }

  /** The charge for any overload at all. */
  double fine(int sweep) {
    double hardened = last ? after(SOFT_PART, sweep) : 0;
    return LAST_FINE * hardened * hardened * hardened;
  }

  /** How far multicast costs are blurred. */
  double blur(int sweep) {
    return last ? firstBlur * (1 - cooled(sweep)) : firstBlur;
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
