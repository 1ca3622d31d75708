package dev.chareot.runtime.internal.levels;

/** The scores of a strategy's last mapping, against which a review holds the current ones. */
public record PlannedScores(double imbalance, double hopsPerByte) {
  public static final PlannedScores NONE = new PlannedScores(0, 0);

  /**
   * Those of a mapping from before a join or a leave, whose hops are taken to be as good as can be.
   */
  public static final PlannedScores INHERITED = new PlannedScores(0, Double.POSITIVE_INFINITY);

  /** A rise in hops for each byte within this factor is taken for noise. */
  private static final double HOP_TOLERANCE = 1.1;

  /** An imbalance within this part of the planned one is the best that the strategy can do. */
  private static final double IMBALANCE_TOLERANCE = 0.02;

  /** Whether the mapping falls short, other than as it did when it was made. */
  public boolean needMending(double imbalanceNow, double hopsPerByteNow, double limit) {
    boolean loadsChanged = Math.abs(imbalanceNow - imbalance) > IMBALANCE_TOLERANCE * imbalance;
    return (loadsChanged && imbalanceNow > limit) || hopsPerByteNow > hopsPerByte * HOP_TOLERANCE;
  }
}
