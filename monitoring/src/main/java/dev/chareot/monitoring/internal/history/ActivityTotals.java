package dev.chareot.monitoring.internal.history;

import dev.chareot.runtime.observation.WorkerSample;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums the workers' samples, by worker and by entry method. */
final class ActivityTotals {
  private static final double NANOS_PER_MS = 1e6;

  private final Map<Integer, WorkerRow> workers = new TreeMap<>();
  private final Map<String, MethodRow> methods = new HashMap<>();

  /**
   * One worker's totals since the run began, with the utilisation and queue depth of its latest
   * sample.
   */
  record WorkerRow(
      int worker,
      double wallMs,
      double busyMs,
      double recentUtilisation,
      int queueDepth,
      long localMessages,
      long localBytes,
      long otherMessages,
      long otherBytes,
      long toOtherJvmsBytes) {

    WorkerRow plus(WorkerRow next) {
      return new WorkerRow(
          worker,
          wallMs + next.wallMs,
          busyMs + next.busyMs,
          next.recentUtilisation,
          next.queueDepth,
          localMessages + next.localMessages,
          localBytes + next.localBytes,
          otherMessages + next.otherMessages,
          otherBytes + next.otherBytes,
          toOtherJvmsBytes + next.toOtherJvmsBytes);
    }
  }

  record MethodRow(String method, long calls, double ms) {
    MethodRow plus(MethodRow other) {
      return new MethodRow(method, calls + other.calls, ms + other.ms);
    }
  }

  void add(WorkerSample sample) {
    WorkerRow row =
        new WorkerRow(
            sample.worker(),
            sample.periodNanos() / NANOS_PER_MS,
            WorkerUtilisation.busyNanos(sample) / NANOS_PER_MS,
            WorkerUtilisation.of(sample),
            sample.queueDepth(),
            sample.local().messages(),
            sample.local().bytes(),
            sample.fromOtherWorkers().messages(),
            sample.fromOtherWorkers().bytes(),
            sample.toOtherJvms().bytes());
    workers.merge(sample.worker(), row, WorkerRow::plus);
    for (WorkerSample.MethodTime time : sample.methods()) {
      MethodRow method = new MethodRow(time.method(), time.calls(), time.nanos() / NANOS_PER_MS);
      methods.merge(time.method(), method, MethodRow::plus);
    }
  }

  /** Drops the rows of workers that are gone. */
  void keepWorkers(int count) {
    workers.keySet().removeIf(worker -> worker >= count);
  }

  List<WorkerRow> workers() {
    return List.copyOf(workers.values());
  }

  /** The methods, the costliest first. */
  List<MethodRow> methods() {
    return methods.values().stream()
        .sorted(Comparator.comparingDouble(MethodRow::ms).reversed())
        .toList();
  }
}
