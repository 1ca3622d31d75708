package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Effort;
import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.measurement.PhaseTracker;
import dev.chareot.runtime.internal.measurement.WorkerSpeeds;
import dev.chareot.runtime.internal.measurement.WorkerUsage;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Balances when the {@link BalancingBudget} says so, and never has the chares wait for a strategy.
 *
 * <p>Chares are free to run up to a limit, a few steps ahead of the slowest. Each time that all
 * have passed a barrier, the root asks the workers how busy they have been, and moves the limit on.
 * Snapshots are taken while the chares run. When a plan is ready the limit stays where it is, so
 * the chares come to a stop there and the plan is carried out.
 */
final class BudgetedSchedule implements BarrierParticipant {
  /** Quick steps are checked in groups that last about this long, so that checking costs little. */
  private static final double CHECK_INTERVAL_NANOS = 10e6;

  /** Steps may become slow at any time, so a group has at most this many. */
  private static final int MOST_STEPS_PER_CHECK = 100;

  /** A meter needs two samples to ignore one that met a pause, or the program's start. */
  private static final int LEAST_SAMPLES = 2;

  /** A plan that is not ready after so many checks is not a quick one, whatever its effort. */
  private static final int CHECKS_FOR_A_QUICK_PLAN = 8;

  private static final double NANOS_PER_MS = 1e6;

  private final Rebalancer rebalancer;
  private final PhaseTracker phases;
  private final RunPlan plan;
  private final Clock clock;
  private final int workers;
  private final BalancingBudget budget;
  private final MeterGrowth growth = new MeterGrowth();
  private int limit;
  private int stepsPerCheck;
  private int nextCheck;

  /** Whether the workers have yet to answer a check or a request for a snapshot. */
  private boolean awaitsWorkers;

  /** The last check, unless the chares have been held since. */
  private @Nullable Check previous;

  private @Nullable CompletableFuture<MigrationPlan> pending;

  /** When the pending plan was started, and whether it has since been given up. */
  private long planBeganNanos;

  private boolean abandoned;

  /**
   * For how many more checks a quick plan is expected. The chares meet at each of those, to take it
   * up at once.
   */
  private int quickChecksLeft;

  /** The speeds as they were when no plan was being made, since that takes a worker's core. */
  private WorkerSpeeds speeds;

  private record Check(int step, long nanos, List<WorkerUsage> usages) {}

  BudgetedSchedule(
      Rebalancer rebalancer,
      PhaseTracker phases,
      RunPlan plan,
      Clock clock,
      int workers,
      BalancingBudget budget) {
    this.rebalancer = rebalancer;
    this.phases = phases;
    this.plan = plan;
    this.clock = clock;
    this.workers = workers;
    this.budget = budget;
    this.speeds = WorkerSpeeds.equal(workers);
  }

  @Override
  public RunState state() {
    return RunState.BALANCING;
  }

  @Override
  public int nextStopAfter(int step) {
    return limit;
  }

  @Override
  public void barrierPassed(int step, Runnable stopPostponed) {
    if (awaitsWorkers || step < nextCheck || needsBarrier()) {
      return;
    }
    awaitsWorkers = true;
    phases.askUsage(
        usages -> {
          awaitsWorkers = false;
          check(new Check(step, clock.nanoTime(), usages));
          if (!needsBarrier()) {
            extendLimit(step);
            stopPostponed.run();
          }
        });
  }

  private void check(Check now) {
    Check before = previous;
    previous = now;
    quickChecksLeft = Math.max(0, quickChecksLeft - 1);
    if (abandoned && requireNonNull(pending).isDone()) {
      abandoned = false;
      pending = null;
    }
    speeds = pending == null ? WorkerSpeeds.forPlanning(now.usages()) : speeds;
    if (before != null) {
      CheckInterval interval = intervalBetween(before, now);
      stepsPerCheck =
          (int) Math.min(MOST_STEPS_PER_CHECK, CHECK_INTERVAL_NANOS / interval.stepNanos());
      budget.observe(interval);
      growth.observe(now.usages());
    }
    nextCheck = later(now.step(), wholePeriods(stepsPerCheck));
    long remainingSteps = (long) plan.steps().lastStep() - later(nextCheck, lead());
    if (pending != null && !pending.isDone() && budget.isImprovementOvertaken(remainingSteps)) {
      abandoned = true;
      long spentNanos = now.nanos() - planBeganNanos;
      rebalancer.abandonPlan(spentNanos);
      budget.chargeAbandoned(spentNanos);
    } else if (pending == null && remainingSteps > 0) {
      budget
          .nextRequest(
              now.step(),
              now.nanos() - phases.runStartNanos(),
              LEAST_SAMPLES * plan.steps().period(),
              remainingSteps)
          .ifPresent(request -> startPlan(now.step(), request));
    }
  }

  private CheckInterval intervalBetween(Check before, Check now) {
    double[] busy = new double[now.usages().size()];
    for (int worker = 0; worker < busy.length; worker++) {
      busy[worker] = now.usages().get(worker).busyNanos() - before.usages().get(worker).busyNanos();
    }
    return new CheckInterval(
        now.step() - before.step(),
        Math.max(1, now.nanos() - before.nanos()),
        speeds.times(busy),
        speeds.evenTime(busy));
  }

  private void startPlan(int step, PlanRequest request) {
    awaitsWorkers = true;
    planBeganNanos = clock.nanoTime();
    quickChecksLeft = request.effort() == Effort.FAST ? CHECKS_FOR_A_QUICK_PLAN : 0;
    rebalancer.planFromCurrentPhase(
        step,
        request,
        started -> {
          awaitsWorkers = false;
          pending = started;
        });
  }

  private boolean isPlanReady() {
    return pending != null && pending.isDone() && !abandoned;
  }

  private boolean needsBarrier() {
    return isPlanReady() || growth.isExcessive();
  }

  /** Lets the chares run until the check after this step has had time to move the limit again. */
  private void extendLimit(int step) {
    int lead = quickChecksLeft > 0 ? 0 : lead();
    limit = Math.max(limit, later(later(step, wholePeriods(stepsPerCheck)), lead));
  }

  /**
   * How far chares may be ahead of a check. A wavefront needs a step for each worker to keep all
   * busy.
   */
  private int lead() {
    return wholePeriods(Math.max(stepsPerCheck, workers));
  }

  private int wholePeriods(int steps) {
    int period = plan.steps().period();
    return period * ((Math.max(1, steps) - 1) / period + 1);
  }

  private static int later(int step, int steps) {
    return (int) Math.min(Integer.MAX_VALUE, (long) step + steps);
  }

  @Override
  public void plan(BarrierAgenda agenda) {
    if (needsBarrier() && agenda.mayBalance(plan)) {
      agenda.add(RunState.MEASURING);
      if (isPlanReady()) {
        agenda.add(RunState.BALANCING);
      }
    }
    if (agenda.includes(RunState.MEASURING)) {
      previous = null;
      nextCheck = agenda.step();
      growth.phaseBegan();
      budget.phaseBegan(agenda.step());
    }
    extendLimit(agenda.step());
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    CompletableFuture<MigrationPlan> ready = requireNonNull(pending);
    pending = null;
    quickChecksLeft = 0;
    return rebalancer.apply(
        agenda.step(),
        ready,
        heldMs ->
            budget.charge(
                agenda.step(),
                ready.join().time(),
                heldMs * NANOS_PER_MS,
                ready.join().movesChares()));
  }

  @Override
  public void checkDeadline() {
    rebalancer.checkDeadline();
  }
}
