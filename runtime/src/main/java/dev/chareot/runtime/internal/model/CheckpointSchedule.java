package dev.chareot.runtime.internal.model;

/**
 * The steps at which chares may have to be held for a checkpoint.
 *
 * @param every the steps between checkpoints, or 0 if they have no period
 * @param atEnd whether a run with no period has one after its last step
 * @param onRequest whether the run may be asked to stop, or to let a JVM join or leave
 */
public record CheckpointSchedule(int every, boolean atEnd, boolean onRequest) {
  public boolean any() {
    return every > 0 || onRequest;
  }
}
