package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.levels.CoarseProblem;
import dev.chareot.runtime.internal.levels.LevelsRoot;
import dev.chareot.runtime.internal.levels.PlanGoal;
import dev.chareot.runtime.internal.measurement.BackgroundAnalysis;
import dev.chareot.runtime.internal.model.Clock;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts plans in levels from the root, one at a time, and runs their strategy. */
final class LevelsPlanner {
  private final LevelsRoot levels;
  private final BackgroundAnalysis analysis;
  private final Clock clock;
  private final boolean lends;
  private final boolean background;

  /** What is to follow the plan that is being made; null if none is. */
  private @Nullable Runnable whenPlanned;

  /** When the last plan was finished; null before the first. */
  private @Nullable Long finishedWallNanos;

  /**
   * Creates the planner of one attempt.
   *
   * @param lends whether chares may run away from their processors' workers
   * @param background whether plans are made beside the steps
   */
  LevelsPlanner(
      LevelsRoot levels,
      BackgroundAnalysis analysis,
      Clock clock,
      boolean lends,
      boolean background) {
    this.levels = levels;
    this.analysis = analysis;
    this.clock = clock;
    this.lends = lends;
    this.background = background;
  }

  /**
   * Starts a plan.
   *
   * @param phaseStep where the current phase began, or {@link LevelsRoot#ENDED_PHASE}
   * @param copied is given the result too, once the workers have copied their figures
   */
  CompletableFuture<MigrationPlan> start(
      int step,
      int phaseStep,
      PlanRequest request,
      MigrationPlanner planner,
      Consumer<CompletableFuture<MigrationPlan>> copied) {
    long began = clock.wallNanos();
    PlanGoal goal =
        new PlanGoal(
            request.effort(),
            request.reason() == PlanRequest.Reason.REVIEW,
            request.reason() == PlanRequest.Reason.UNEVEN_WORKERS,
            lends,
            background);
    AtomicLong strategyNanos = new AtomicLong();
    CompletableFuture<MigrationPlan> plan = new CompletableFuture<>();
    whenPlanned = () -> {};
    levels.plan(
        step,
        phaseStep,
        goal,
        interruptible(coarse -> planner.choose(coarse, step, request, strategyNanos::set)),
        () -> copied.accept(plan),
        (movesChares, cpuNanos) -> {
          long now = clock.wallNanos();
          finishedWallNanos = now;
          plan.complete(
              MigrationPlan.inLevels(
                  movesChares, new PlanningTime(now - began, cpuNanos + strategyNanos.get())));
          Runnable next = requireNonNull(whenPlanned);
          whenPlanned = null;
          next.run();
        });
    return plan;
  }

  /** Runs a strategy on the thread that is interrupted when a plan is abandoned. */
  private Function<CoarseProblem, Optional<Mapping>> interruptible(
      Function<CoarseProblem, Optional<Mapping>> strategy) {
    CompletableFuture<CoarseProblem> posed = new CompletableFuture<>();
    CompletableFuture<Optional<Mapping>> solved = analysis.plan(posed, strategy);
    return coarse -> {
      posed.complete(coarse);
      try {
        return BackgroundAnalysis.await(solved);
      } catch (CancellationException abandoned) {
        return Optional.empty();
      }
    };
  }

  /** Runs an action once no plan is being made. The root must not block, since it relays frames. */
  void whenIdle(Runnable action) {
    if (whenPlanned == null) {
      action.run();
    } else {
      whenPlanned = action;
    }
  }

  /** As {@link Rebalancer#wallNanosSinceBusy}. */
  long wallNanosSinceBusy() {
    if (background) {
      return Long.MAX_VALUE;
    }
    if (whenPlanned != null) {
      return 0;
    }
    return finishedWallNanos == null ? Long.MAX_VALUE : clock.wallNanos() - finishedWallNanos;
  }
}
