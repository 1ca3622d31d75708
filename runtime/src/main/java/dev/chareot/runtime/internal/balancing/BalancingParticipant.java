package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Score;
import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.migration.MigrationRound;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Asks the strategy for a mapping when the schedule says so, and migrates the chares to it. */
public final class BalancingParticipant implements BarrierParticipant {
  private static final double NANOS_PER_MS = 1e6;

  private final RunConfiguration settings;
  private final RunPlan plan;
  private final Clock clock;
  private final MeasuringParticipant measuring;
  private final MigrationRound migrations;
  private final ObjIntConsumer<BalancingCost> listener;
  private @Nullable BalancingSchedule schedule;

  /** Before this step, chares are not held for balancing. */
  private int nextStop;

  /**
   * Creates the participant.
   *
   * @param listener is told the cost and the step of each stop, whether or not anything moved
   */
  public BalancingParticipant(
      RunConfiguration settings,
      RunPlan plan,
      Clock clock,
      MeasuringParticipant measuring,
      MigrationRound migrations,
      ObjIntConsumer<BalancingCost> listener) {
    this.settings = settings;
    this.plan = plan;
    this.clock = clock;
    this.measuring = measuring;
    this.migrations = migrations;
    this.listener = listener;
  }

  @Override
  public RunState state() {
    return RunState.BALANCING;
  }

  @Override
  public int nextStopAfter(int step) {
    return nextStop;
  }

  /**
   * Plans a balancing if one may be due. A regrouping does not replace it, because a regrouping is
   * called off if the run cannot be saved.
   */
  @Override
  public void plan(BarrierAgenda agenda) {
    if (agenda.exit() != BarrierAgenda.Exit.STOP
        && agenda.step() >= nextStop
        && plan.barriers().mayBalanceAt(agenda.step())) {
      agenda.add(RunState.MEASURING, RunState.BALANCING);
    }
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    LoadSnapshot phase = measuring.takeSnapshot();
    Mapping target = schedule().isDue(phase.outlook()) ? decide(phase) : phase.mapping();
    List<MigrationRound.Order> orders = new ArrayList<>();
    List<BalancingCost.Departure> departures = new ArrayList<>();
    for (int vertex = 0; vertex < phase.chares().size(); vertex++) {
      int from = phase.mapping().processorOf(vertex);
      if (target.processorOf(vertex) != from) {
        ChareAddress chare = phase.chares().get(vertex);
        orders.add(new MigrationRound.Order(chare, from, target.processorOf(vertex)));
        departures.add(new BalancingCost.Departure(chare, from, phase.graph().sizeBytes(vertex)));
      }
    }
    CompletableFuture<Boolean> moved = new CompletableFuture<>();
    long heldSinceNanos = phase.endNanos();
    migrations.start(
        orders,
        stayed -> {
          departures.removeIf(departure -> stayed.contains(departure.chare()));
          beginNextPhase(agenda.step(), heldSinceNanos, departures);
          moved.complete(true);
        });
    return moved;
  }

  private Mapping decide(LoadSnapshot phase) {
    Mapping target = StrategyRunner.decide(settings, phase.graph(), phase.mapping());
    schedule().planned(() -> Score.of(phase.graph(), settings.machine(), target));
    return target;
  }

  private void beginNextPhase(
      int step, long heldSinceNanos, List<BalancingCost.Departure> departures) {
    long now = clock.nanoTime();
    BalancingCost cost = new BalancingCost(departures, (now - heldSinceNanos) / NANOS_PER_MS);
    measuring.beginPhase(step, now, cost);
    listener.accept(cost, step);
    nextStop = step + schedule().stepsToNextStop(cost.balanceMs());
  }

  @Override
  public void checkDeadline() {
    migrations.checkDeadline();
  }

  /**
   * Returns the schedule. It is made at the first stop, by when the program has planned its steps.
   */
  private BalancingSchedule schedule() {
    if (schedule == null) {
      schedule = BalancingSchedule.of(plan.steps(), settings);
    }
    return schedule;
  }
}
