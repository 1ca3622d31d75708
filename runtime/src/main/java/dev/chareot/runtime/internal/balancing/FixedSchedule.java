package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Effort;
import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.concurrent.CompletableFuture;

/**
 * Balances after every so many steps, or never. The chares wait for the strategy, so that each plan
 * is made from the phase just before it.
 */
final class FixedSchedule implements BarrierParticipant {
  private final Rebalancer rebalancer;
  private final RunPlan plan;
  private final BalancingPolicy policy;

  FixedSchedule(Rebalancer rebalancer, RunPlan plan, BalancingPolicy policy) {
    this.rebalancer = rebalancer;
    this.plan = plan;
    this.policy = policy;
  }

  @Override
  public RunState state() {
    return RunState.BALANCING;
  }

  /**
   * Chares are held at every barrier. A run that never balances has some only if it may have to
   * stop.
   */
  @Override
  public int nextStopAfter(int step) {
    return step + 1;
  }

  @Override
  public void plan(BarrierAgenda agenda) {
    if (agenda.mayBalance(plan)) {
      agenda.add(RunState.MEASURING, RunState.BALANCING);
    }
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    PlanRequest request =
        new PlanRequest(
            PlanRequest.Reason.NEW_MAPPING, policy.effortOr(Effort.NORMAL), policy.timeLimit());
    return rebalancer.apply(
        agenda.step(), rebalancer.planFromLastPhase(agenda.step(), request), heldMs -> {});
  }

  @Override
  public void checkDeadline() {
    rebalancer.checkDeadline();
  }
}
