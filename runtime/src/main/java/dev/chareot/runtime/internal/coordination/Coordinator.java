package dev.chareot.runtime.internal.coordination;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.SavedRunSize;
import dev.chareot.runtime.internal.model.Snapshottable;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state machine of one attempt. It takes the run through its {@linkplain RunState states}, on
 * the root worker.
 */
public final class Coordinator implements Snapshottable {
  private static final int NOT_RESTARTED = -1;

  private final Sender sender;
  private final BarrierRoot barrier;
  private final RunPlan plan;
  private final int processors;
  private final Listener listener;
  private final NavigableMap<RunState, BarrierParticipant> participants = new TreeMap<>();
  private Position position;
  private @Nullable Runnable whenFinishing;

  /** Is told when the chares start, and when they continue from a barrier. */
  public interface Listener {
    /** Called just before the first chares run. */
    void started();

    /** Called when the chares are released from a barrier. */
    void released(int step);
  }

  /**
   * The coordinator's whole state.
   *
   * @param lastStop the step of the barrier that holds the chares, or that last did
   * @param nextStop the chares may pass every barrier before this step
   * @param formerLastStep the planned end of the run that wrote the checkpoint which this one
   *     started from
   */
  private record Position(RunState state, int lastStop, int nextStop, int formerLastStep) {}

  /**
   * Tells the coordinator that a participant's future is complete. It is an envelope because a
   * future would swallow an exception that must reach the worker's loop.
   */
  private record ParticipantDone(BarrierAgenda agenda, CompletableFuture<?> outcome)
      implements Envelope<Coordinator> {
    @Override
    public Class<Coordinator> protocol() {
      return Coordinator.class;
    }

    @Override
    public void openAt(Coordinator coordinator) {
      outcome.join();
      coordinator.advance(agenda);
    }
  }

  /** Tells the coordinator that a barrier may have become complete. */
  record CountChanged() implements Envelope<Coordinator> {
    @Override
    public Class<Coordinator> protocol() {
      return Coordinator.class;
    }

    @Override
    public void openAt(Coordinator coordinator) {
      coordinator.stopIfReady();
    }
  }

  public Coordinator(
      Sender sender,
      BarrierRoot barrier,
      RunPlan plan,
      int processors,
      List<BarrierParticipant> participants,
      Listener listener) {
    this.sender = sender;
    this.barrier = barrier;
    this.plan = plan;
    this.processors = processors;
    this.listener = listener;
    this.position = new Position(RunState.STARTING, plan.firstStep(), 0, NOT_RESTARTED);
    participants.forEach(participant -> this.participants.put(participant.state(), participant));
  }

  public RunState state() {
    return position.state();
  }

  /**
   * Enters {@link RunState#RUNNING} when the first chares are created. The run's time counts from
   * here, so it leaves out the program's reading of its input.
   */
  public void start() {
    if (state() == RunState.STARTING) {
      enter(RunState.RUNNING);
      listener.started();
    }
  }

  /**
   * Lets the participants act, if all chares have reached a barrier at which one of them needs the
   * chares held.
   */
  void stopIfReady() {
    while (state() == RunState.RUNNING) {
      OptionalInt step = barrier.pollComplete();
      if (step.isEmpty()) {
        return;
      }
      if (step.getAsInt() >= position.nextStop()) {
        stop(step.getAsInt());
      } else {
        notePassed(step.getAsInt());
      }
    }
  }

  private void stop(int step) {
    barrier.reportProgress(step);
    position = new Position(state(), step, position.nextStop(), position.formerLastStep());
    BarrierAgenda agenda = new BarrierAgenda(step);
    participants.descendingMap().values().forEach(participant -> participant.plan(agenda));
    advance(agenda);
  }

  private void notePassed(int step) {
    for (BarrierParticipant participant : participants.values()) {
      participant.barrierPassed(step, this::postponeStop);
    }
  }

  /**
   * Lets running chares go on to a later stop, unless a participant waits for the one that was set.
   */
  private void postponeStop() {
    boolean wanted = false;
    for (BarrierParticipant participant : participants.values()) {
      wanted |= participant.wantsStop();
    }
    if (state() == RunState.RUNNING && !wanted && wantedStop() > position.nextStop()) {
      releaseUpTo(wantedStop());
    }
  }

  private void releaseUpTo(int nextStop) {
    position = new Position(state(), position.lastStop(), nextStop, position.formerLastStep());
    barrier.releaseThrough(nextStop - 1);
  }

  /** The first step at which a participant needs the chares held. */
  private int wantedStop() {
    int first = Integer.MAX_VALUE;
    for (BarrierParticipant participant : participants.values()) {
      first = Math.min(first, participant.nextStopAfter(position.lastStop()));
    }
    return first;
  }

  /** Enters the agenda's next state, or releases the chares if there is none. */
  private void advance(BarrierAgenda agenda) {
    RunState next = agenda.after(state());
    if (next != state()) {
      enter(next);
    }
    if (next == RunState.RUNNING) {
      release(agenda.step());
      return;
    }
    CompletableFuture<?> outcome = requireNonNull(participants.get(next)).act(agenda);
    CompletableFuture<?> unused =
        outcome.whenComplete(
            (result, failure) -> sender.sendToSelfInOrder(new ParticipantDone(agenda, outcome)));
  }

  private void release(int step) {
    listener.released(step);
    releaseUpTo(Math.max(step + 1, wantedStop()));
    notePassed(step);
    stopIfReady();
    finishIfAsked();
  }

  /**
   * Enters {@link RunState#FINISHING}, at once or after the barrier that holds the chares, and then
   * runs some code.
   */
  public void finish(Runnable then) {
    start();
    whenFinishing = then;
    finishIfAsked();
  }

  public boolean isAskedToFinish() {
    return whenFinishing != null;
  }

  private void finishIfAsked() {
    if (whenFinishing != null && state() == RunState.RUNNING) {
      enter(RunState.FINISHING);
      whenFinishing.run();
    }
  }

  /**
   * Fails a restarted run whose chares stopped at the last step of the earlier run, although the
   * program has planned another.
   */
  public void requireNewLastStepUsed(int stepsTaken) {
    int planned = plan.steps().lastStep();
    if (plan.steps().hasEnd()
        && stepsTaken == position.formerLastStep()
        && stepsTaken != planned
        && barrier.hasMembers()) {
      throw new AbortException(
          ("the chares stopped at step %d, as before the restart, and not at %d: their fields come from"
                  + " the checkpoint, so keep the last step in a read-only value")
              .formatted(stepsTaken, planned));
    }
  }

  public void checkDeadlines() {
    participants.values().forEach(BarrierParticipant::checkDeadline);
  }

  private void enter(RunState next) {
    if (!state().canEnter(next)) {
      throw new IllegalStateException("a run cannot go from " + state() + " to " + next);
    }
    position =
        new Position(next, position.lastStop(), position.nextStop(), position.formerLastStep());
  }

  /** The barrier's counts are not saved: they are rebuilt from the chares' own steps. */
  @Override
  public void save(Consumer<Object> shard) {
    shard.accept(new SavedRunSize(processors, plan.steps().lastStep()));
  }

  /**
   * Starts a restored run. Its chares may have synced again while they were held, and so may all be
   * at the next barrier already.
   */
  @Override
  public void restore(SavedItems items, Runnable done) {
    position =
        new Position(
            state(),
            position.lastStop(),
            position.nextStop(),
            items.only(SavedRunSize.class).lastStep());
    start();
    stopIfReady();
    done.run();
  }
}
