package dev.chareot.runtime.internal.model;

/**
 * Random numbers that tell a run's checkpoints from those of others.
 *
 * @param run is drawn at the run's start, and a standby that takes over keeps it
 * @param series is shared by the runs that restart from the folder which they write to
 * @param restartedFrom the id of the checkpoint that the user restarted from, or {@link #FRESH}
 */
public record RunOrigin(long run, long series, long restartedFrom) {
  public static final long FRESH = 0;
}
