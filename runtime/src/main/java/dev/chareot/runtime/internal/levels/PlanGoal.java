package dev.chareot.runtime.internal.levels;

import dev.chareot.balancers.Effort;

/**
 * What one plan in levels is for.
 *
 * @param review whether the strategy is asked only if the mapping falls short
 * @param uneven whether workers have just begun to wait for a slower one, so that only the last few
 *     steps count and loans are tried first
 * @param lends whether chares may run away from their processors' workers
 * @param background whether the plan is made beside the steps, on threads of its own
 */
public record PlanGoal(
    Effort effort, boolean review, boolean uneven, boolean lends, boolean background) {}
