package dev.chareot.runtime.internal.coordination;

import java.util.concurrent.CompletableFuture;

/**
 * A protocol that acts while the chares are held at a barrier. The root's thread makes every call.
 */
public interface BarrierParticipant {
  /** Returns the state that the run is in while this participant acts. */
  RunState state();

  /**
   * Returns the first step, after a barrier, at which this participant needs the chares held again.
   */
  default int nextStopAfter(int step) {
    return Integer.MAX_VALUE;
  }

  /**
   * Called when all chares have reached a barrier and none is held there any longer.
   *
   * @param stopPostponed to be run, then or later, if {@link #nextStopAfter} has grown
   */
  default void barrierPassed(int step, Runnable stopPostponed) {}

  /** Whether this participant has work for the next stop, which is then not postponed. */
  default boolean wantsStop() {
    return false;
  }

  /**
   * Adds to the agenda what this participant wants done. Participants are asked in the reverse of
   * the order in which they act, so that each knows what will follow it.
   */
  default void plan(BarrierAgenda agenda) {}

  /**
   * Starts to act. The run goes on when the future completes, which must be on the root's thread.
   */
  CompletableFuture<?> act(BarrierAgenda agenda);

  /** Gives up a wait that has lasted too long. It is called about once a second, in any state. */
  default void checkDeadline() {}
}
