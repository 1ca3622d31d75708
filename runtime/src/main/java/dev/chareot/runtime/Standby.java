package dev.chareot.runtime;

import java.util.List;

/**
 * Prepares a JVM that {@linkplain Chareot#standBy stands by} to take a run over. Calls come one at
 * a time, from a thread of the runtime.
 */
@FunctionalInterface
public interface Standby {
  /**
   * Returns the settings to finish the run with, whenever a leader offers one. Their machine and
   * balancer must be the leader's. The steps, seed, placement, source of loads and checkpoints are
   * taken from the leader, and the workers, nodes and folder from this runtime. Their observer is
   * told of the files that the leader's program declares, and may refuse one. {@link
   * Takeover#finish} reads them again.
   *
   * @param notes what the leader has given to {@link Chareot#briefStandbys}
   * @throws BadInputException if this JVM could not take over
   */
  Settings settingsFor(List<String> notes);

  /**
   * Called when this JVM is armed, and whenever the answer changes.
   *
   * @param takeoverPossible whether a standby would take over if the leader's process were killed
   *     now. That needs one on the leader's host, or three JVMs
   */
  default void armed(boolean takeoverPossible) {}
}
