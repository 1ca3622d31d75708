package dev.chareot.runtime;

/**
 * A run whose leader has been lost, and that this JVM now leads. The other JVMs wait until it is
 * finished, or the runtime is closed.
 */
public interface Takeover {
  /** Says which leader was lost, and why. */
  String cause();

  /** Whether the run keeps its checkpoints in a folder, so that it can be stopped and restarted. */
  boolean hasCheckpointFolder();

  /**
   * Runs the program to its end as {@link Chareot#run} does, from the latest checkpoint that the
   * remaining JVMs have whole, or from the start if there is none.
   *
   * @throws IllegalStateException if it has been called before
   */
  RunReport<?> finish();
}
