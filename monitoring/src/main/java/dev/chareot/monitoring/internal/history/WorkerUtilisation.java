package dev.chareot.monitoring.internal.history;

import dev.chareot.runtime.observation.WorkerSample;

/** How much of a worker's time went to chares' code. */
public final class WorkerUtilisation {
  private WorkerUtilisation() {}

  public static long busyNanos(WorkerSample sample) {
    return sample.methods().stream().mapToLong(WorkerSample.MethodTime::nanos).sum();
  }

  /**
   * The busy share of a sample, from 0 to 1. It is capped, because the times of very short methods
   * are estimates and may add up to a little more.
   */
  public static double of(WorkerSample sample) {
    return Math.min(1, (double) busyNanos(sample) / Math.max(1, sample.periodNanos()));
  }
}
