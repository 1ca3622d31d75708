package dev.chareot.runtime.internal.levels;

import static java.util.Objects.requireNonNull;

import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.exchange.CancellableSupersteps;
import dev.chareot.runtime.internal.exchange.ExchangeNode;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.measurement.CpuTimer;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.measurement.LoadForecast;
import dev.chareot.runtime.internal.measurement.PhaseTotals;
import dev.chareot.runtime.internal.measurement.WorkerFigures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Does one JVM's part of each task, from its first worker, and keeps what lasts between them. */
final class JvmTasks {
  private final JvmContext context;
  private final ExchangeNode exchange;
  private @Nullable Setup setup;
  private @Nullable ChareLookup endedPhase;
  private volatile JvmOrders orders = JvmOrders.NONE;

  private record Setup(LevelsSettings settings, Machine machine, @Nullable LoadForecast forecast) {}

  /**
   * A finished plan.
   *
   * @param cpuNanos the time on a core that this JVM's part took beside the steps
   */
  record Planned(boolean movesChares, PlanMemory memory, long cpuNanos) {}

  JvmTasks(JvmContext context, ExchangeNode exchange) {
    this.context = context;
    this.exchange = exchange;
  }

  void configure(LevelsSettings settings) {
    if (setup == null) {
      Machine own = context.ownMachine();
      setup =
          new Setup(
              settings,
              own.recipe().equals(settings.machine()) ? own : settings.machine().build(),
              settings.forecasts() ? new LoadForecast(settings.measuresLoad()) : null);
    }
  }

  /** Scores a phase that has ended. Only the leader's result is not empty. */
  void score(
      long session,
      LevelsTask.Score task,
      List<WorkerFigures> workers,
      Consumer<Optional<PhaseTotals>> then) {
    Machine machine = requireNonNull(setup).machine();
    exchange.run(
        session,
        null,
        steps ->
            lookUp(steps, workers, task.steps(), false)
                .thenCompose(
                    lookup -> {
                      endedPhase = task.forBalancer() ? lookup : null;
                      return new PhaseScorer(steps, lookup, machine, context.roster())
                          .score(task.watched());
                    }),
        then);
  }

  /**
   * Makes a plan, and keeps this JVM's orders in place of any earlier ones.
   *
   * @param workers empty if the plan is made from the phase that has ended
   * @param abandoned whether the plan is no longer wanted. It then soon ends, and moves nothing
   */
  void plan(
      long session,
      LevelsTask.Plan task,
      List<WorkerFigures> workers,
      Function<CoarseProblem, Optional<Mapping>> strategy,
      BooleanSupplier abandoned,
      Consumer<Planned> then) {
    Setup known = requireNonNull(setup);
    AtomicLong cpuNanos = new AtomicLong();
    Function<Supersteps, CompletableFuture<Planned>> planning =
        steps ->
            figuresFor(steps, task, workers)
                .thenApply(
                    lookup ->
                        new SharePlanner.Inputs(
                            context, known.settings(), known.machine(), task, lookup))
                .thenCompose(inputs -> SharePlanner.plan(steps, inputs, known.forecast(), strategy))
                .thenCompose(outcome -> keep(steps, outcome, cpuNanos));
    exchange.run(
        session,
        task.goal().background() ? work -> startThread(work, cpuNanos) : null,
        steps -> CancellableSupersteps.run(steps, abandoned, planning),
        plan ->
            then.accept(plan.orElseGet(() -> new Planned(false, task.memory(), cpuNanos.get()))));
  }

  private CompletableFuture<ChareLookup> figuresFor(
      Supersteps steps, LevelsTask.Plan task, List<WorkerFigures> workers) {
    if (task.isFromEndedPhase()) {
      ChareLookup ended = requireNonNull(endedPhase);
      endedPhase = null;
      return CompletableFuture.completedFuture(ended);
    }
    return steps
        .sum(
            workers.stream().mapToDouble(WorkerFigures::chares).sum(),
            workers.stream().mapToDouble(WorkerFigures::steps).sum())
        .thenCompose(
            sums -> {
              int step =
                  Math.max(
                      task.step(),
                      WorkerFigures.meanStep((long) sums[0], (long) sums[1], task.step()));
              return lookUp(steps, workers, step - task.phaseStep(), task.goal().uneven());
            });
  }

  private CompletableFuture<ChareLookup> lookUp(
      Supersteps steps, List<WorkerFigures> workers, int phaseSteps, boolean recent) {
    JvmFigures figures =
        new JvmFigures(
            workers,
            context.registry(),
            context.keyDigests().get(),
            context.plan().steps(),
            phaseSteps,
            recent);
    return ChareLookup.of(steps, figures, context.roster());
  }

  /** The orders are in place before the last sum, so before the root can hear of the plan. */
  private CompletableFuture<Planned> keep(
      Supersteps steps, SharePlanner.Outcome outcome, AtomicLong cpuNanos) {
    orders = outcome.orders();
    return steps
        .sum(outcome.orders().orders().size())
        .thenApply(all -> new Planned(all[0] > 0, outcome.memory(), cpuNanos.get()));
  }

  private static void startThread(Runnable work, AtomicLong cpuNanos) {
    Thread thread =
        new Thread(
            () -> {
              CpuTimer timer = new CpuTimer();
              work.run();
              cpuNanos.addAndGet(timer.nanos());
            },
            "chareot-planner");
    thread.setDaemon(true);
    thread.start();
  }

  JvmOrders takeOrders() {
    JvmOrders taken = orders;
    orders = JvmOrders.NONE;
    return taken;
  }
}
