package dev.chareot.runtime.internal.levels;

import dev.chareot.runtime.internal.multilevel.ShareScore;

/**
 * What one plan in levels leaves for the next.
 *
 * @param soundCostPerByte the traffic of the last mapping that was known to be sound. It is NaN
 *     while none is, and infinite if the current one is taken to be, unless it is scattered
 */
record PlanMemory(PlannedScores planned, double soundCostPerByte) {
  /** A mapping whose traffic has grown by this factor is no longer sound. */
  private static final double DECAY = 1.25;

  /**
   * The chares of a join or a leave may have been placed by earlier plans. Any others may lie
   * anywhere.
   */
  static PlanMemory first(boolean regrouped, boolean mapped) {
    return new PlanMemory(
        mapped ? PlannedScores.INHERITED : PlannedScores.NONE,
        regrouped ? Double.POSITIVE_INFINITY : Double.NaN);
  }

  /** Whether the mapping is worth keeping in the main, so that clusters should respect it. */
  boolean isSound(ShareScore now) {
    return Double.isInfinite(soundCostPerByte)
        ? !now.isScattered()
        : now.costPerByte() <= DECAY * soundCostPerByte;
  }

  /**
   * The memory once the strategy has been asked about one mapping, and the plan has led to another.
   */
  PlanMemory after(ShareScore before, ShareScore after) {
    double sound = after.costPerByte();
    if (isSound(before)) {
      sound = Math.min(soundCostPerByte, sound);
    } else if (after.equals(before) && after.isScattered()) {
      sound = Double.NaN;
    }
    return new PlanMemory(new PlannedScores(after.imbalance(), after.costPerByte()), sound);
  }
}
