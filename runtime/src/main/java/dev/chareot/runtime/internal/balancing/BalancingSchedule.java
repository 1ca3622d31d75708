package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Score;
import dev.chareot.runtime.internal.measurement.PhaseOutlook;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.function.Supplier;

/** Chooses the barriers at which the chares are held, and at which of those the strategy runs. */
interface BalancingSchedule {

  static BalancingSchedule of(StepPlan plan, RunConfiguration settings) {
    return plan.isAuto()
        ? new CostBenefitSchedule(plan, settings.balancing().imbalance(), settings.measuresLoad())
        : new Fixed(plan.period());
  }

  /** Whether to run the strategy at the end of this phase. */
  boolean isDue(PhaseOutlook outlook);

  /** Notes the score of the strategy's plan, which is computed only if it is asked for. */
  default void planned(Supplier<Score> score) {}

  /** Notes how long the chares were stopped, and returns the steps until they stop again. */
  int stepsToNextStop(double stoppedMs);

  /** Balances at every barrier of a fixed period. */
  record Fixed(int period) implements BalancingSchedule {
    @Override
    public boolean isDue(PhaseOutlook outlook) {
      return true;
    }

    @Override
    public int stepsToNextStop(double stoppedMs) {
      return period;
    }
  }
}
