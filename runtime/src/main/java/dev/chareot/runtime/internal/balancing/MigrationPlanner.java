package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.runtime.internal.measurement.CpuTimer;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.CrossingCosts;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plan from a snapshot: the strategy chooses processors and, under a named machine, loans
 * then even out the workers. It makes one plan at a time, off the workers' threads.
 */
final class MigrationPlanner {
  /** A rise in hops for each byte within this factor is taken for noise. */
  private static final double HOP_TOLERANCE = 1.1;

  /** An imbalance within this part of the planned one is the best that the strategy can do. */
  private static final double IMBALANCE_TOLERANCE = 0.02;

  private final RunConfiguration settings;
  private final Roster roster;
  private final Clock clock;
  private final int threads;
  private final @Nullable LoanPlanner loans;

  /** The scores of the strategy's last mapping. */
  private double plannedImbalance;

  private double plannedHopsPerByte;

  private long strategyCpuNanos;

  /**
   * Creates the planner of one attempt.
   *
   * @param threads the most that the strategy should use
   * @param lends whether chares may run away from their processors' workers
   */
  MigrationPlanner(
      RunConfiguration settings, Roster roster, Clock clock, int threads, boolean lends) {
    this.settings = settings;
    this.roster = roster;
    this.clock = clock;
    this.threads = threads;
    this.loans = lends ? new LoanPlanner(roster, settings.seed()) : null;
  }

  MigrationPlan plan(LoadSnapshot snapshot, PlanRequest request, long beganWallNanos) {
    CpuTimer timer = new CpuTimer();
    strategyCpuNanos = 0;
    Mapping target = snapshot.mapping();
    int[] workers =
        request.reason() == PlanRequest.Reason.UNEVEN_WORKERS ? evenedByLoans(snapshot) : null;
    if (workers == null) {
      target = choose(snapshot, request);
      workers =
          loans != null && snapshot.lendable()
              ? loans.assign(snapshot, target)
              : LoanPlanner.owners(roster, target);
    }
    long cpuNanos = snapshot.costNanos() + timer.nanos() + strategyCpuNanos;
    return MigrationPlan.of(
        snapshot, target, workers, new PlanningTime(clock.wallNanos() - beganWallNanos, cpuNanos));
  }

  /** Each vertex's worker, if loans alone bring the workers within the limit. */
  private int @Nullable [] evenedByLoans(LoadSnapshot snapshot) {
    if (loans == null || !snapshot.lendable()) {
      return null;
    }
    int[] workers = loans.assign(snapshot, snapshot.mapping());
    return loans.imbalance(snapshot, workers) <= settings.balancing().imbalance() ? workers : null;
  }

  private Mapping choose(LoadSnapshot snapshot, PlanRequest request) {
    Problem problem = problemOf(snapshot, request);
    if (request.reason() == PlanRequest.Reason.REVIEW
        && !needsMending(Score.of(problem, snapshot.mapping()))) {
      return snapshot.mapping();
    }
    Mapping target = StrategyRunner.decide(settings, problem, nanos -> strategyCpuNanos = nanos);
    if (settings.balancing().period() == StepPlan.AUTO) {
      Score planned = Score.of(problem, target);
      plannedImbalance = planned.imbalance();
      plannedHopsPerByte = planned.hopsPerByte();
    }
    return target;
  }

  /** Whether the mapping falls short, other than as it did when it was made. */
  private boolean needsMending(Score now) {
    boolean loadsChanged =
        Math.abs(now.imbalance() - plannedImbalance) > IMBALANCE_TOLERANCE * plannedImbalance;
    return (loadsChanged && now.imbalance() > settings.balancing().imbalance())
        || now.hopsPerByte() > plannedHopsPerByte * HOP_TOLERANCE;
  }

  private Problem problemOf(LoadSnapshot snapshot, PlanRequest request) {
    BalancingPolicy policy = settings.balancing();
    Problem.Builder problem =
        Problem.builder(snapshot.graph(), settings.machine())
            .current(snapshot.mapping())
            .step(snapshot.step())
            .history(snapshot.history())
            .imbalanceLimit(policy.imbalance())
            .effort(request.effort())
            .options(policy.options())
            .timedLoads(settings.measuresLoad())
            .seed(settings.seed())
            .threads(threads)
            .timeLimit(request.timeLimit());
    if (!settings.machineNamed()) {
      problem.speeds(snapshot.speeds().byProcessor(roster));
    }
    CrossingCosts crossings = settings.crossings();
    if (crossings != null) {
      int[] jvmOfProcessor = new int[roster.processors()];
      Arrays.setAll(jvmOfProcessor, processor -> roster.jvmOf(roster.workerOf(processor)));
      problem.jvms(
          jvmOfProcessor, crossings.hostOfJvm(), crossings.withinHost(), crossings.betweenHosts());
    }
    return problem.build();
  }
}
