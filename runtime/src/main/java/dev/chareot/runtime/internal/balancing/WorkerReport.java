package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.timeline.TaskLog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one worker measured in one phase.
 *
 * @param background by processor
 * @param created the chares created on the worker since the run began
 */
record WorkerReport(
    List<Entry> chares,
    Map<Integer, Meter> background,
    long broadcastBytes,
    long reductionBytes,
    long exportedBytes,
    StepTimes times,
    long created,
    TaskLog tasks) {

  record Entry(
      Address address,
      int processor,
      boolean pinned,
      Meter meter,
      long sizeBytes,
      double @Nullable [] position) {}
}
