package dev.chareot.balancers.internal.topo.cost;

/**
 * How many copies of a multicast a processor is charged for, given the number of members that it
 * holds.
 *
 * <p>The true number is one, however many members there are. But then nothing is gained until the
 * last member leaves, and a local search has no gradient to follow. So the cost can be smoothed, to
 * grow a little with each member.
 */
final class MulticastCopyCost {
  private static final int SMOOTHED_COUNTS = 32;

  /** At full smoothing, the most that many members add to the first one's copy. */
  private static final double MOST_GROWTH = 1.3;

  private final double[] growth = new double[SMOOTHED_COUNTS + 1];
  private final double[] steps = new double[SMOOTHED_COUNTS + 1];
  private final double[] shares = new double[SMOOTHED_COUNTS + 1];
  private double smoothing;

  MulticastCopyCost() {
    for (int members = 1; members < growth.length; members++) {
      growth[members] = MOST_GROWTH * (1 - 1.0 / members);
    }
    smoothing(0);
  }

  /** Sets the smoothing, from 0 for the true charge. */
  void smoothing(double smoothing) {
    this.smoothing = smoothing;
    for (int members = 0; members < steps.length; members++) {
      steps[members] = of(members + 1) - of(members);
      shares[members] = of(members) / Math.max(1, members);
    }
  }

  private double of(int members) {
    return members == 0 ? 0 : 1 + smoothing * growth[Math.min(members, SMOOTHED_COUNTS)];
  }

  /** What each of so many members is charged. */
  double share(int members) {
    return members < shares.length ? shares[members] : of(members) / members;
  }

  /** What one more member adds. */
  double next(int members) {
    return steps[Math.min(members, SMOOTHED_COUNTS)];
  }
}
