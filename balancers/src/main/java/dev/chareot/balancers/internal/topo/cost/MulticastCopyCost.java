package dev.chareot.balancers.internal.topo.cost;

/**
 * How many copies of a multicast a processor is charged for, by the members that it holds.
 *
 * <p>In truth that is one, however many they are. Then nothing is gained until the last member
 * leaves, and a search has no slope to follow. So the charge can be blurred, to grow a little with
 * each member.
 */
final class MulticastCopyCost {
  private static final int BLURRED_COUNTS = 32;

  /** At full blur, the most that many members add to the first one's copy. */
  private static final double MOST_GROWTH = 1.3;

  private final double[] growth = new double[BLURRED_COUNTS + 1];
  private final double[] steps = new double[BLURRED_COUNTS + 1];
  private double blur;

  MulticastCopyCost() {
    for (int members = 1; members < growth.length; members++) {
      growth[members] = MOST_GROWTH * (1 - 1.0 / members);
    }
    blur(0);
  }

  /** Sets the blur, from 0 for the true charge. */
  void blur(double blur) {
    this.blur = blur;
    for (int members = 0; members < steps.length; members++) {
      steps[members] = of(members + 1) - of(members);
    }
  }

  double of(int members) {
    return members == 0 ? 0 : 1 + blur * growth[Math.min(members, BLURRED_COUNTS)];
  }

  /** What one more member adds. */
  double next(int members) {
    return steps[Math.min(members, BLURRED_COUNTS)];
  }
}
