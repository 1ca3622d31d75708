package dev.chareot.runtime.internal.membership;

import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.model.AttemptInterruption;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.storage.RecoveryState;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Ends an attempt at a barrier when a JVM wants to join or leave, or the user wants to stop. It
 * first asks for a checkpoint, so that no work is lost.
 */
public final class MembershipParticipant implements BarrierParticipant {
  private final RunPlan plan;
  private final RecoveryState recovery;
  private final RegroupingBackoff regrouping;
  private final BooleanSupplier takesNoSteps;

  /**
   * Creates the participant.
   *
   * @param takesNoSteps whether the run has started and will never reach a barrier
   */
  public MembershipParticipant(
      RunPlan plan,
      RecoveryState recovery,
      WaitingJvms waiting,
      Clock clock,
      BooleanSupplier takesNoSteps) {
    this.plan = plan;
    this.recovery = recovery;
    this.regrouping = new RegroupingBackoff(waiting, clock);
    this.takesNoSteps = takesNoSteps;
  }

  @Override
  public RunState state() {
    return RunState.REGROUPING;
  }

  @Override
  public boolean wantsStop() {
    return recovery.wantsStop() || regrouping.isDue();
  }

  /** Plans an exit if one is wanted, unless the run has taken its last step and can just finish. */
  @Override
  public void plan(BarrierAgenda agenda) {
    boolean stop = recovery.wantsStop();
    if (!plan.steps().isOver(agenda.step()) && (stop || regrouping.isDue())) {
      agenda.exit(stop ? BarrierAgenda.Exit.STOP : BarrierAgenda.Exit.REGROUP);
      agenda.add(RunState.MEASURING, RunState.CHECKPOINTING, RunState.REGROUPING);
    }
  }

  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    Optional<BarrierAgenda.CheckpointFailure> failure = agenda.checkpointFailure();
    if (agenda.exit() == BarrierAgenda.Exit.STOP) {
      throw recovery.stoppedAt(
          agenda.step(),
          failure.map(failed -> " with no checkpoint, because " + failed.cause()).orElse(""));
    }
    if (agenda.exit() == BarrierAgenda.Exit.REGROUP) {
      BarrierAgenda.CheckpointFailure failed = failure.orElseThrow(AttemptInterruption::regrouping);
      regrouping.postpone(failed.cause(), failed.beganWallNanos());
    }
    return CompletableFuture.completedFuture(true);
  }

  /** Tells the JVMs that want to join or to leave why they have to wait, if the reason is known. */
  @Override
  public void checkDeadline() {
    regrouping.answer(takesNoSteps.getAsBoolean());
  }
}
