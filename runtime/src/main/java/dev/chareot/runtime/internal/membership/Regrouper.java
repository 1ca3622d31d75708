package dev.chareot.runtime.internal.membership;

import dev.chareot.runtime.internal.model.Regrouping;
import java.util.Optional;

/** Lays out and starts the workers of a new roster. By default the roster never changes. */
public interface Regrouper extends WaitingJvms {
  Regrouper NONE = new Regrouper() {};

  /**
   * Lays the run out without the JVMs that wait to leave or, if there are none, with those that
   * wait to join. It is empty if the run has no room for them.
   */
  default Optional<Regrouping> propose(boolean groupsTakeSteps) {
    return Optional.empty();
  }

  /**
   * Retires the workers, which have given up their chares, and soon starts those that were last
   * proposed.
   */
  default void carryOut(Resumption resumption) {}

  /** The free heap, in bytes, of a JVM that joins the roster which was last proposed. */
  default long roomOf(int jvm) {
    return Long.MAX_VALUE;
  }

  /** Waits until no workers are being replaced. */
  default void awaitIdle() {}
}
