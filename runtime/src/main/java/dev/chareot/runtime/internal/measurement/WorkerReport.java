package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.timeline.TaskLog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one worker measured in one phase.
 *
 * @param background by processor
 * @param processorRevealed whether a chare on the worker has asked for its processor
 */
record WorkerReport(
    List<Entry> chares,
    Map<Integer, ChareMeter> background,
    long broadcastBytes,
    long reductionBytes,
    long exportedBytes,
    WorkerUsage usage,
    boolean processorRevealed,
    TaskLog tasks) {

  /** The bytes of broadcasts, those of reductions, and those that left their JVM. */
  static double[] otherBytesOf(List<WorkerReport> reports) {
    return new double[] {
      (double) reports.stream().mapToLong(WorkerReport::broadcastBytes).sum(),
      (double) reports.stream().mapToLong(WorkerReport::reductionBytes).sum(),
      (double) reports.stream().mapToLong(WorkerReport::exportedBytes).sum()
    };
  }

  record Entry(
      ChareAddress address,
      int processor,
      int worker,
      boolean pinned,
      ChareMeter meter,
      long sizeBytes,
      double @Nullable [] position) {}
}
