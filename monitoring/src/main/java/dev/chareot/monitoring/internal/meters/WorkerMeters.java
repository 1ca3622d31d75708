package dev.chareot.monitoring.internal.meters;

import dev.chareot.monitoring.internal.history.WorkerUtilisation;
import dev.chareot.runtime.observation.WorkerSample;
import io.micrometer.core.instrument.Counter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The meters that workers' samples feed. It is thread-safe. */
public final class WorkerMeters {
  private static final double NANOS_PER_SECOND = 1e9;

  private final MeterRegistrar meters;
  private final Traffic local;
  private final Traffic betweenWorkers;
  private final Map<Integer, PerWorker> workers = new ConcurrentHashMap<>();
  private final Map<String, PerMethod> methods = new ConcurrentHashMap<>();

  private record Traffic(Counter messages, Counter bytes) {
    void add(WorkerSample.Deliveries deliveries) {
      messages.increment((double) deliveries.messages());
      bytes.increment((double) deliveries.bytes());
    }
  }

  private record PerWorker(
      Counter busy,
      MeterRegistrar.SettableGauge utilisation,
      MeterRegistrar.SettableGauge queueDepth) {}

  private record PerMethod(Counter calls, Counter time) {}

  public WorkerMeters(MeterRegistrar meters) {
    this.meters = meters;
    this.local = traffic("local");
    this.betweenWorkers = traffic("workers");
  }

  public void add(WorkerSample sample) {
    local.add(sample.local());
    betweenWorkers.add(sample.fromOtherWorkers());
    PerWorker worker = workers.computeIfAbsent(sample.worker(), this::ofWorker);
    worker.busy().increment(WorkerUtilisation.busyNanos(sample) / NANOS_PER_SECOND);
    worker.utilisation().set(WorkerUtilisation.of(sample));
    worker.queueDepth().set(sample.queueDepth());
    for (WorkerSample.MethodTime time : sample.methods()) {
      PerMethod method = methods.computeIfAbsent(time.method(), this::ofMethod);
      method.calls().increment((double) time.calls());
      method.time().increment(time.nanos() / NANOS_PER_SECOND);
    }
  }

  /** Sets every worker's utilisation and queue depth to zero. */
  public void markIdle() {
    for (PerWorker worker : workers.values()) {
      worker.utilisation().set(0);
      worker.queueDepth().set(0);
    }
  }

  private Traffic traffic(String path) {
    return new Traffic(
        meters.counter("messages", null, "Messages delivered to chares", "path", path),
        meters.counter("message", "bytes", "Bytes delivered to chares", "path", path));
  }

  private PerWorker ofWorker(int worker) {
    String[] tag = {"worker", Integer.toString(worker)};
    return new PerWorker(
        meters.counter("worker.busy", "seconds", "Time in chares' code", tag),
        meters.settableGauge(
            "worker.utilisation", null, "Recent share of time in chares' code", tag),
        meters.settableGauge("worker.queue.depth", null, "Tasks that are ready to run", tag));
  }

  private PerMethod ofMethod(String method) {
    return new PerMethod(
        meters.counter("entry.calls", null, "Calls to an entry method or hook", "method", method),
        meters.counter(
            "entry.time", "seconds", "Time in an entry method or hook", "method", method));
  }
}
