package dev.chareot.runtime.internal.membership;

import dev.chareot.runtime.internal.coordination.BarrierAgenda;
import dev.chareot.runtime.internal.coordination.BarrierParticipant;
import dev.chareot.runtime.internal.coordination.DrainDeadline;
import dev.chareot.runtime.internal.coordination.ProgramFreezer;
import dev.chareot.runtime.internal.coordination.RunState;
import dev.chareot.runtime.internal.handover.Handover;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.Regrouping;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.storage.RunCheckpoints;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Hands the chares over to a new roster when JVMs want to join or leave, and ends a run that the
 * user wants to stop.
 */
public final class MembershipParticipant implements BarrierParticipant {
  private final RunPlan plan;
  private final RunCheckpoints checkpoints;
  private final Regrouper regrouper;
  private final Handover handover;
  private final ProgramFreezer program;
  private final DrainDeadline drainDeadline;
  private final Clock clock;
  private final Facts run;
  private final RegroupingBackoff backoff;
  private @Nullable Regrouping proposal;
  private @Nullable Request draining;

  /** What the root's other protocols know of the run. */
  public interface Facts {
    /** Whether the run has started and will never reach a barrier. */
    boolean takesNoSteps();

    boolean groupsTakeSteps();

    boolean isFinishing();

    List<ChareCollection> startedCollections();
  }

  private record Request(
      int step,
      Regrouping change,
      long beganNanos,
      long beganWallNanos,
      CompletableFuture<Boolean> calledOff) {}

  public MembershipParticipant(
      RunPlan plan,
      RunCheckpoints checkpoints,
      Regrouper regrouper,
      Handover handover,
      ProgramFreezer program,
      DrainDeadline drainDeadline,
      Clock clock,
      Facts run) {
    this.plan = plan;
    this.checkpoints = checkpoints;
    this.regrouper = regrouper;
    this.handover = handover;
    this.program = program;
    this.drainDeadline = drainDeadline;
    this.clock = clock;
    this.run = run;
    this.backoff = new RegroupingBackoff(regrouper, clock);
  }

  @Override
  public RunState state() {
    return RunState.REGROUPING;
  }

  @Override
  public boolean wantsStop() {
    return checkpoints.wantsStop() || backoff.isDue();
  }

  /**
   * Plans a stop or a regrouping if one is wanted, unless the run has taken its last step and can
   * just finish.
   */
  @Override
  public void plan(BarrierAgenda agenda) {
    if (plan.steps().isOver(agenda.step())) {
      return;
    }
    agenda.stop(checkpoints.wantsStop());
    proposal =
        !agenda.stops() && backoff.isDue()
            ? regrouper.propose(run.groupsTakeSteps()).orElse(null)
            : null;
    if (proposal != null) {
      agenda.leavingJvms(proposal.leavingJvms());
    }
    if (agenda.stops() || proposal != null) {
      agenda.add(RunState.MEASURING, RunState.REGROUPING);
    }
  }

  /**
   * After a regrouping the future never completes, since the new root goes on in this one's place.
   */
  @Override
  public CompletableFuture<?> act(BarrierAgenda agenda) {
    if (agenda.stops()) {
      throw checkpoints.stoppedAt(
          agenda.step(),
          agenda
              .checkpointFailure()
              .map(cause -> " with no checkpoint, because " + cause)
              .orElse(""));
    }
    if (proposal == null) {
      return CompletableFuture.completedFuture(true);
    }
    Request request =
        new Request(
            agenda.step(),
            proposal,
            clock.nanoTime(),
            clock.wallNanos(),
            new CompletableFuture<>());
    if (agenda.checkpointFailure().isPresent()
        && agenda.leavingJvms().length > 0
        && checkpoints.needsCheckpointBeforeLeaving()) {
      callOff(request, "it holds a part of the last checkpoint, and no other can be taken");
    } else {
      draining = request;
      program.freezeWhenDrained(() -> regroup(request));
    }
    return request.calledOff();
  }

  private void regroup(Request request) {
    draining = null;
    if (program.cancelled() || run.isFinishing()) {
      callOff(request, "the run is ending");
      return;
    }
    handover.start(
        request.change(),
        departures -> {
          String obstacle = departures.obstacle();
          if (obstacle != null) {
            callOff(request, obstacle);
          } else {
            regrouper.carryOut(
                new Resumption(
                    request.step(),
                    run.startedCollections(),
                    departures.chares(),
                    departures.bytes(),
                    request.beganNanos()));
          }
        });
  }

  private void callOff(Request request, String cause) {
    backoff.postpone(cause, request.beganWallNanos());
    program.thaw();
    request.calledOff().complete(true);
  }

  /**
   * Also tells the JVMs that want to join or to leave why they have to wait, if the reason is
   * known.
   */
  @Override
  public void checkDeadline() {
    Request request = draining;
    if (request != null && drainDeadline.hasPassed(request.beganWallNanos())) {
      draining = null;
      program.freezeWhenDrained(null);
      callOff(request, DrainDeadline.NOT_DRAINED);
    }
    backoff.answer(run.takesNoSteps());
  }
}
