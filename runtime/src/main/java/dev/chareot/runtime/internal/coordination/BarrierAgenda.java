package dev.chareot.runtime.internal.coordination;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is to happen at one barrier. The participants fill it in before the first of them acts. */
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

  /** Why the run could not be saved, and when the try began. */
  public record CheckpointFailure(String cause, long beganWallNanos) {}

  BarrierAgenda(int step) {
    this.step = step;
  }

  public int step() {
    return step;
  }

  /** Has the participants of these states act. */
  public void add(RunState... wanted) {
    states.addAll(List.of(wanted));
  }

  public boolean includes(RunState state) {
    return states.contains(state);
  }

  /** The state that follows another, which after the last is {@link RunState#RUNNING}. */
  RunState after(RunState current) {
    return states.stream()
        .filter(state -> state.compareTo(current) > 0)
        .findFirst()
        .orElse(RunState.RUNNING);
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
