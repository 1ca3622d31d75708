package dev.chareot.runtime.internal.coordination;

import dev.chareot.runtime.internal.model.RunPlan;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The states that the run is to pass through at one barrier. The participants fill it in before the
 * first of them acts.
 */
public final class BarrierAgenda {
  private final int step;
  private final EnumSet<RunState> states = EnumSet.noneOf(RunState.class);
  private Exit exit = Exit.NONE;
  private @Nullable CheckpointFailure checkpointFailure;

  /** Why the attempt is to end at this barrier, once it has been saved. */
  public enum Exit {
    NONE,

    /** A JVM waits to join or to leave. */
    REGROUP,

    /** The user has asked for a checkpoint and an end. */
    STOP
  }

  /** The reason why a checkpoint could not be taken, and the time at which it began. */
  public record CheckpointFailure(String cause, long beganWallNanos) {}

  BarrierAgenda(int step) {
    this.step = step;
  }

  public int step() {
    return step;
  }

  /** Asks for the participants of these states to act at this barrier. */
  public void add(RunState... wanted) {
    states.addAll(List.of(wanted));
  }

  public boolean includes(RunState state) {
    return states.contains(state);
  }

  /** Returns the agenda's next state, or {@link RunState#RUNNING} if none is left. */
  RunState after(RunState current) {
    return states.stream()
        .filter(state -> state.compareTo(current) > 0)
        .findFirst()
        .orElse(RunState.RUNNING);
  }

  /**
   * Whether this barrier is a balancing point. A regrouping does not rule that out, because it is
   * called off if the run cannot be saved.
   */
  public boolean mayBalance(RunPlan plan) {
    return exit != Exit.STOP && plan.barriers().mayBalanceAt(step);
  }

  public Exit exit() {
    return exit;
  }

  public void exit(Exit reason) {
    exit = reason;
  }

  public Optional<CheckpointFailure> checkpointFailure() {
    return Optional.ofNullable(checkpointFailure);
  }

  public void checkpointFailed(CheckpointFailure failure) {
    checkpointFailure = failure;
  }
}
