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
  private boolean stops;
  private int[] leavingJvms = {};
  private @Nullable String checkpointFailure;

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
   * Whether this barrier is a balancing point. A regrouping does not rule that out, since it keeps
   * the mapping.
   */
  public boolean mayBalance(RunPlan plan) {
    return !stops && plan.barriers().mayBalanceAt(step);
  }

  /** Whether the user has asked for a checkpoint and an end. */
  public boolean stops() {
    return stops;
  }

  public void stop(boolean stop) {
    stops = stop;
  }

  /** The JVMs that are to leave at this barrier, and so must keep no part of its checkpoint. */
  public int[] leavingJvms() {
    return leavingJvms;
  }

  public void leavingJvms(int[] jvms) {
    leavingJvms = jvms;
  }

  /** The reason why this barrier's checkpoint could not be taken. */
  public Optional<String> checkpointFailure() {
    return Optional.ofNullable(checkpointFailure);
  }

  public void checkpointFailed(String failure) {
    checkpointFailure = failure;
  }
}
