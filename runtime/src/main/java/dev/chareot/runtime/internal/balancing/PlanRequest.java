package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Effort;
import dev.chareot.runtime.internal.model.RunPlan;
import java.time.Duration;

/**
 * Why a plan is wanted, and how much it may cost.
 *
 * @param timeLimit when the strategy should return the best that it has
 */
record PlanRequest(Reason reason, Effort effort, Duration timeLimit) {
  enum Reason {
    /** The strategy is asked whatever the figures are. */
    NEW_MAPPING,
    /** The strategy is asked if the mapping now falls short. */
    REVIEW,
    /** Workers wait for a slower one. Loans are tried first, where they can be made. */
    UNEVEN_WORKERS;

    /** The reason for the first plan of some workers. */
    static Reason firstOf(RunPlan plan) {
      return plan.inheritsMapping() ? REVIEW : NEW_MAPPING;
    }
  }
}
