package dev.chareot.runtime.internal.coordination;

import java.util.concurrent.CompletableFuture;

/** Acts while the chares are held at a barrier. The root's thread makes every call. */
public interface BarrierParticipant {
  /** The state that the run is in while this acts. */
  RunState state();

  /** The first step after a barrier at which this needs the chares held again. */
  default int nextStopAfter(int step) {
    return Integer.MAX_VALUE;
  }

  /**
   * Adds what it wants done at a barrier to the agenda. Participants are asked from the last to act
   * to the first, so that each knows what will follow it.
   */
  default void plan(BarrierAgenda agenda) {}

  /**
   * Starts to act. The run goes on when the future completes, which must be on the root's thread.
   */
  CompletableFuture<?> act(BarrierAgenda agenda);

  /** Called about once a second in any state, so that a wait can be given up. */
  default void checkDeadline() {}
}
