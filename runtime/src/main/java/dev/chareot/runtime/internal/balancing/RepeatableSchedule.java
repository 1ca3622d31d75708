package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Effort;
import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Balances automatically in a run that must repeat exactly, so no clock decides anything. A
 * snapshot is taken at a barrier, and its plan is carried out a fixed number of steps later. Only
 * if the strategy is not done by then do the chares wait. Reviews that move nothing come ever
 * further apart.
 */
final class RepeatableSchedule implements BarrierParticipant {
  private final Rebalancer rebalancer;
  private final RunPlan plan;
  private final BalancingPolicy policy;
  private final ReviewBackoff backoff = new ReviewBackoff();
  private PlanRequest.Reason reason;
  private @Nullable CompletableFuture<MigrationPlan> pending;
  private int nextStop;

  RepeatableSchedule(Rebalancer rebalancer, RunPlan plan, BalancingPolicy policy) {
    this.rebalancer = rebalancer;
    this.plan = plan;
    this.policy = policy;
    this.reason = PlanRequest.Reason.firstOf(plan);
  }

  @Override
  public RunState state() {
    return RunState.BALANCING;
  }

  @Override
  public int nextStopAfter(int step) {
    return nextStop;
  }

  @Override
  public void plan(BarrierAgenda agenda) {
    if (agenda.step() < nextStop || !agenda.mayBalance(plan)) {
      return;
    }
    if (pending != null) {
      agenda.add(RunState.MEASURING, RunState.BALANCING);
    } else if (!agenda.includes(RunState.MEASURING)
        && plan.barriers().mayBalanceAt(later(agenda.step(), 1))) {
      agenda.add(RunState.BALANCING);
    }
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    int step = agenda.step();
    CompletableFuture<MigrationPlan> due = pending;
    if (due == null) {
      return startPlan(step);
    }
    pending = null;
    return rebalancer.apply(
        step,
        due,
        heldMs -> {
          backoff.note(due.join().movesChares());
          nextStop = later(step, backoff.phaseLengths() - 1);
        });
  }

  private CompletableFuture<?> startPlan(int step) {
    CompletableFuture<Boolean> copied = new CompletableFuture<>();
    rebalancer.planFromCurrentPhase(
        step,
        new PlanRequest(reason, policy.effortOr(Effort.NORMAL), policy.timeLimit()),
        started -> {
          pending = started;
          copied.complete(true);
        });
    reason = PlanRequest.Reason.REVIEW;
    nextStop = later(step, 1);
    return copied;
  }

  /** The step that lies some settling times after another. */
  private int later(int step, int times) {
    return (int) Math.min(Integer.MAX_VALUE, step + (long) times * plan.steps().settlingSteps());
  }

  @Override
  public void checkDeadline() {
    rebalancer.checkDeadline();
  }
}
