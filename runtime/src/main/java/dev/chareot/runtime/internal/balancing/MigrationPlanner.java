package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.runtime.internal.levels.CoarseProblem;
import dev.chareot.runtime.internal.levels.PlannedScores;
import dev.chareot.runtime.internal.measurement.CpuTimer;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.measurement.WorkerSpeeds;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.CrossingCosts;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plan from a snapshot: the strategy chooses processors and, under a named machine, loans
 * then even out the workers. It makes one plan at a time, off the workers' threads.
 */
final class MigrationPlanner {

  private final RunConfiguration settings;
  private final Roster roster;
  private final Clock clock;
  private final int threads;
  private final @Nullable LoanPlanner loans;

  /** The scores of the strategy's last mapping. */
  private PlannedScores planned;

  private long strategyCpuNanos;

  /**
   * Creates the planner of one attempt.
   *
   * @param threads the most that the strategy should use
   * @param lends whether chares may run away from their processors' workers
   */
  MigrationPlanner(
      RunConfiguration settings,
      Roster roster,
      Clock clock,
      int threads,
      boolean lends,
      PlannedScores planned) {
    this.planned = planned;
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
    Problem problem =
        problemOf(snapshot.graph(), snapshot.speeds(), request)
            .current(snapshot.mapping())
            .step(snapshot.step())
            .history(snapshot.history())
            .build();
    if (request.reason() == PlanRequest.Reason.REVIEW
        && passesReview(Score.of(problem, snapshot.mapping()))) {
      return snapshot.mapping();
    }
    Mapping target =
        StrategyRunner.decide(settings, problem, nanos -> strategyCpuNanos = nanos)
            .orElse(problem.current());
    if (settings.balancing().period() == StepPlan.AUTO) {
      Score score = Score.of(problem, target);
      planned = new PlannedScores(score.imbalance(), score.hopsPerByte());
    }
    return target;
  }

  /**
   * The strategy's mapping of the clusters of a run in levels, unless it fails. They are formed
   * anew for each plan, so they have no history.
   */
  Optional<Mapping> choose(
      CoarseProblem coarse, int step, PlanRequest request, LongConsumer cpuNanos) {
    Problem problem =
        problemOf(coarse.graph(), coarse.speeds(), request)
            .current(coarse.current())
            .step(step)
            .build();
    return StrategyRunner.decide(settings, problem, cpuNanos);
  }

  /** Later reviews hold an inherited mapping against the scores that it has had at its first. */
  private boolean passesReview(Score now) {
    boolean passes =
        !planned.needMending(now.imbalance(), now.hopsPerByte(), settings.balancing().imbalance());
    if (passes && planned.equals(PlannedScores.INHERITED)) {
      planned = new PlannedScores(now.imbalance(), now.hopsPerByte());
    }
    return passes;
  }

  private Problem.Builder problemOf(LoadGraph graph, WorkerSpeeds speeds, PlanRequest request) {
    BalancingPolicy policy = settings.balancing();
    Problem.Builder problem =
        Problem.builder(graph, settings.machine())
            .imbalanceLimit(policy.imbalance())
            .effort(request.effort())
            .options(policy.options())
            .timedLoads(settings.measuresLoad())
            .seed(settings.seed())
            .threads(threads)
            .timeLimit(request.timeLimit());
    if (!settings.machineNamed()) {
      problem.speeds(speeds.byProcessor(roster));
    }
    CrossingCosts crossings = settings.crossings();
    if (crossings != null) {
      int[] jvmOfProcessor = new int[roster.processors()];
      Arrays.setAll(jvmOfProcessor, processor -> roster.jvmOf(roster.workerOf(processor)));
      problem.jvms(
          jvmOfProcessor, crossings.hostOfJvm(), crossings.withinHost(), crossings.betweenHosts());
    }
    return problem;
  }
}
