package dev.chareot.runtime.internal.balancing;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.measurement.BalancingCost;
import dev.chareot.runtime.internal.measurement.LoadSnapshot;
import dev.chareot.runtime.internal.measurement.PhaseTracker;
import dev.chareot.runtime.internal.model.Clock;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Ends the phase at a barrier, for the participants that follow. */
public final class MeasuringParticipant implements BarrierParticipant {
  private final PhaseTracker phases;
  private final Clock clock;
  private @Nullable LoadSnapshot snapshot;

  public MeasuringParticipant(PhaseTracker phases, Clock clock) {
    this.phases = phases;
    this.clock = clock;
  }

  @Override
  public RunState state() {
    return RunState.MEASURING;
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    CompletableFuture<Boolean> measured = new CompletableFuture<>();
    phases.endPhase(
        agenda.step(),
        ended -> {
          if (agenda.includes(RunState.BALANCING)) {
            snapshot = ended;
          } else {
            phases.beginPhase(agenda.step(), clock.nanoTime(), BalancingCost.FREE);
          }
          measured.complete(true);
        });
    return measured;
  }

  /** Hands over the phase that has just ended. The caller must begin the next one. */
  LoadSnapshot takeSnapshot() {
    LoadSnapshot taken = requireNonNull(snapshot);
    snapshot = null;
    return taken;
  }

  void beginPhase(int step, long nanos, BalancingCost cost) {
    phases.beginPhase(step, nanos, cost);
  }
}
