package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.measurement.PhaseTracker;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunPlan;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Ends the phase at a barrier, for the participants that follow. */
public final class MeasuringParticipant implements BarrierParticipant {
  private final PhaseTracker phases;
  private final RunPlan plan;
  private final Clock clock;
  private long stoppedNanos;
  private @Nullable CompletableFuture<LoadSnapshot> snapshot;

  public MeasuringParticipant(PhaseTracker phases, RunPlan plan, Clock clock) {
    this.phases = phases;
    this.plan = plan;
    this.clock = clock;
  }

  @Override
  public RunState state() {
    return RunState.MEASURING;
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    CompletableFuture<Boolean> measured = new CompletableFuture<>();
    boolean balances = agenda.includes(RunState.BALANCING);
    // Under auto, the plan that is carried out here was made from an earlier snapshot.
    boolean forBalancer = balances && !plan.steps().isAuto();
    stoppedNanos = clock.nanoTime();
    phases.endPhase(
        agenda.step(),
        stoppedNanos,
        forBalancer,
        ended -> {
          snapshot = forBalancer ? ended.orElse(null) : null;
          if (!balances) {
            phases.beginPhase(agenda.step(), clock.nanoTime(), BalancingCost.FREE);
          }
          measured.complete(true);
        });
    return measured;
  }

  /** Hands over the phase that has just ended, unless the run is in levels. */
  Optional<CompletableFuture<LoadSnapshot>> takeSnapshot() {
    Optional<CompletableFuture<LoadSnapshot>> taken = Optional.ofNullable(snapshot);
    snapshot = null;
    return taken;
  }

  /** When the chares stopped at the end of that phase. */
  long stoppedNanos() {
    return stoppedNanos;
  }

  @Override
  public void checkDeadline() {
    phases.rethrowFailure();
  }
}
