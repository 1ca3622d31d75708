package dev.chareot.balancers.internal.topo.refinement;

/**
 * How an annealing cools. Temperatures are fractions of what a typical bad move costs.
 *
 * @param sweeps how many destinations each chare is offered
 * @param hot the first temperature
 * @param firstBlur how far multicast costs are blurred at first
 */
public record Schedule(int sweeps, double hot, double firstBlur) {
  private static final double MELTING = 0.2;
  private static final double FREEZING = 0.04;

  /** The sweeps after this part only go downhill, to take out what the heat left. */
  private static final double COOLING_PART = 0.92;

  /** Hot enough to rearrange a mapping, though not to lose its overall layout. */
  public static Schedule thorough(int sweeps) {
    return new Schedule(sweeps, MELTING, 1);
  }

  /** Smooths the rough edges of a new mapping. */
  public static Schedule polishing(int sweeps) {
    return new Schedule(sweeps, FREEZING, 1);
  }

  /** Makes only moves that truly gain, for a mapping that is in use. */
  public static Schedule downhill(int sweeps) {
    return new Schedule(sweeps, 0, 0);
  }

  double temperature(int sweep) {
    double progress = progress(sweep);
    return progress == 1 || hot == 0 ? 0 : hot * StrictMath.pow(FREEZING / hot, progress);
  }

  double blur(int sweep) {
    return firstBlur * (1 - progress(sweep));
  }

  private double progress(int sweep) {
    return Math.min(1, (sweep + 1) / (COOLING_PART * sweeps));
  }
}
