package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.Placement;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.levels.LevelsRoot;
import dev.chareot.runtime.internal.levels.MoveCounts;
import dev.chareot.runtime.internal.levels.PlannedScores;
import dev.chareot.runtime.internal.measurement.BackgroundAnalysis;
import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.measurement.PhaseTracker;
import dev.chareot.runtime.internal.migration.MigrationRound;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The two halves of a balancing, on the root: starting a plan, and carrying it out. */
public final class Rebalancer {
  private static final double NANOS_PER_MS = 1e6;

  private final RunConfiguration settings;
  private final RunPlan runPlan;
  private final Roster roster;
  private final Clock clock;
  private final PhaseTracker phases;
  private final BackgroundAnalysis analysis;
  private final MeasuringParticipant measuring;
  private final MigrationRound migrations;
  private final LevelsRoot levels;
  private final ObjIntConsumer<BalancingCost> listener;
  private final LevelsPlanner levelsPlanner;
  private @Nullable MigrationPlanner planner;

  /**
   * Creates the root's balancer.
   *
   * @param listener is told the cost and the step of each balancing point, whether or not anything
   *     moved
   */
  public Rebalancer(
      RunConfiguration settings,
      RunPlan runPlan,
      Roster roster,
      Clock clock,
      PhaseTracker phases,
      BackgroundAnalysis analysis,
      MeasuringParticipant measuring,
      MigrationRound migrations,
      LevelsRoot levels,
      ObjIntConsumer<BalancingCost> listener) {
    this.settings = settings;
    this.runPlan = runPlan;
    this.roster = roster;
    this.clock = clock;
    this.phases = phases;
    this.analysis = analysis;
    this.measuring = measuring;
    this.migrations = migrations;
    this.levels = levels;
    this.listener = listener;
    this.levelsPlanner = new LevelsPlanner(levels, analysis, clock, lends(), followsTheClock());
  }

  /** The participant that decides when this run balances. */
  public BarrierParticipant schedule() {
    BalancingPolicy policy = settings.balancing();
    if (policy.period() != StepPlan.AUTO) {
      return new FixedSchedule(this, runPlan, policy);
    }
    if (!followsTheClock()) {
      return new RepeatableSchedule(this, runPlan, policy);
    }
    return new BudgetedSchedule(
        this,
        phases,
        runPlan,
        clock,
        roster.workers(),
        new BalancingBudget(
            policy,
            scrutiny(),
            roster.workers(),
            runPlan.firstStep(),
            PlanRequest.Reason.firstOf(runPlan)));
  }

  /**
   * A default run cares only for time. Traffic between JVMs costs some however even the workers
   * are, but so does each stop for a review.
   */
  private BalancingBudget.Scrutiny scrutiny() {
    if (settings.machineNamed()
        || !settings.balancing().isDefault()
        || settings.placement() != Placement.BLOCK
        || (runPlan.firstStep() > 0 && !runPlan.isRegrouped())) {
      return BalancingBudget.Scrutiny.REGULAR;
    }
    return roster.jvms() > 1 && !runPlan.isRegrouped()
        ? BalancingBudget.Scrutiny.ONCE
        : BalancingBudget.Scrutiny.NONE;
  }

  /** Whether real times decide when the run balances. If so, it cannot repeat exactly. */
  private boolean followsTheClock() {
    return settings.balancing().period() == StepPlan.AUTO
        && settings.measuresLoad()
        && !clock.isVirtual();
  }

  /** Starts a plan from the phase that has just ended at this barrier. */
  CompletableFuture<MigrationPlan> planFromLastPhase(int step, PlanRequest request) {
    return measuring
        .takeSnapshot()
        .map(snapshot -> startPlan(snapshot, request, clock.wallNanos()))
        .orElseGet(() -> planInLevels(step, LevelsRoot.ENDED_PHASE, request, started -> {}));
  }

  /**
   * Starts a plan from the phase so far, and hands it over once the workers have copied their
   * figures.
   */
  void planFromCurrentPhase(
      int step, PlanRequest request, Consumer<CompletableFuture<MigrationPlan>> then) {
    long began = clock.wallNanos();
    boolean justChanged = request.reason() == PlanRequest.Reason.UNEVEN_WORKERS;
    levels.ifInLevels(
        () -> {
          CompletableFuture<?> unused = planInLevels(step, phases.phaseStep(), request, then);
        },
        () ->
            phases.takeSnapshot(
                step, justChanged, snapshot -> then.accept(startPlan(snapshot, request, began))));
  }

  private CompletableFuture<MigrationPlan> planInLevels(
      int step,
      int phaseStep,
      PlanRequest request,
      Consumer<CompletableFuture<MigrationPlan>> copied) {
    phases.summary().planStarted();
    return levelsPlanner.start(step, phaseStep, request, planner(), copied);
  }

  /**
   * The time since a plan last kept the run from being quiescent, as one in levels does unless it
   * is made beside the steps. It is 0 while one does, and the largest value if none has.
   */
  public long wallNanosSinceBusy() {
    return levelsPlanner.wallNanosSinceBusy();
  }

  private boolean lends() {
    return followsTheClock() && settings.machineNamed();
  }

  private CompletableFuture<MigrationPlan> startPlan(
      CompletableFuture<LoadSnapshot> snapshot, PlanRequest request, long beganWallNanos) {
    MigrationPlanner planning = planner();
    phases.summary().planStarted();
    return analysis.plan(snapshot, taken -> planning.plan(taken, request, beganWallNanos));
  }

  /** Interrupts the plan that is being made. Its future then completes, and is of no use. */
  void abandonPlan(long spentNanos) {
    levels.abandonPlan();
    analysis.interruptPlan();
    phases.summary().planAbandoned(spentNanos / NANOS_PER_MS);
  }

  private MigrationPlanner planner() {
    if (planner == null) {
      int cores = Runtime.getRuntime().availableProcessors();
      // Beside the steps, a strategy has the cores that no worker of this JVM needs.
      int threads = followsTheClock() ? Math.max(1, cores - roster.localWorkers().length) : cores;
      planner =
          new MigrationPlanner(
              settings,
              roster,
              clock,
              threads,
              lends(),
              runPlan.inheritsMapping() ? PlannedScores.INHERITED : PlannedScores.NONE);
    }
    return planner;
  }

  /**
   * Carries out a plan at the barrier where a phase has just ended, and begins the next phase. It
   * waits for the plan if need be.
   *
   * @param heldMs is told how long the chares were held, before the future completes
   */
  CompletableFuture<?> apply(
      int step, CompletableFuture<MigrationPlan> pending, DoubleConsumer heldMs) {
    long waitBegan = clock.wallNanos();
    CompletableFuture<Boolean> applied = new CompletableFuture<>();
    Runnable carryOut =
        () -> {
          MigrationPlan plan = BackgroundAnalysis.await(pending);
          long backgroundNanos =
              clock.isVirtual()
                  ? 0
                  : Math.max(0, plan.time().wallNanos() - (clock.wallNanos() - waitBegan));
          move(
              step,
              plan,
              (counts, departures) -> {
                BalancingCost cost = beginPhase(step, counts, departures);
                phases
                    .summary()
                    .planApplied(
                        counts.moves() > 0, cost.balanceMs(), backgroundNanos / NANOS_PER_MS);
                runPlan.noteMapped();
                heldMs.accept(cost.balanceMs());
                applied.complete(true);
              });
        };
    levelsPlanner.whenIdle(carryOut);
    return applied;
  }

  /**
   * Moves a plan's chares, and hands over what moved: in counts, and one by one if the root knows.
   */
  private void move(
      int step, MigrationPlan plan, BiConsumer<MoveCounts, List<BalancingCost.Departure>> then) {
    Consumer<Set<ChareAddress>> whenMoved =
        stayed -> {
          List<BalancingCost.Departure> departures =
              plan.departures().stream().filter(left -> !stayed.contains(left.chare())).toList();
          then.accept(MoveCounts.of(plan.orders().size() - stayed.size(), departures), departures);
        };
    if (plan.ordersInJvms()) {
      phases.beforeMoving(step, () -> levels.carryOut(counts -> then.accept(counts, List.of())));
    } else if (plan.movesChares()) {
      phases.beforeMoving(step, () -> migrations.start(plan.orders(), whenMoved));
    } else {
      whenMoved.accept(Set.of());
    }
  }

  private BalancingCost beginPhase(
      int step, MoveCounts counts, List<BalancingCost.Departure> departures) {
    long now = clock.nanoTime();
    BalancingCost cost =
        new BalancingCost(
            (int) Math.min(Integer.MAX_VALUE, counts.migrations()),
            counts.migrationBytes(),
            departures,
            (now - measuring.stoppedNanos()) / NANOS_PER_MS);
    phases.beginPhase(step, now, cost);
    listener.accept(cost, step);
    return cost;
  }

  void checkDeadline() {
    migrations.checkDeadline();
  }
}
