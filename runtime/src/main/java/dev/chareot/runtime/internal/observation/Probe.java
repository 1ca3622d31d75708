package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.balancing.StepTimes;
import dev.chareot.runtime.internal.messaging.EntryMethod;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Hook;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import dev.chareot.runtime.observation.WorkerSample;
import dev.chareot.runtime.observation.WorkerSample.Deliveries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One worker's hooks for its observer. Only that worker's thread calls them. */
public final class Probe {
  private static final long SAMPLE_PERIOD_NANOS = 250_000_000;

  private final Worker worker;
  private final Observation observation;
  private final boolean on;
  private final MethodTimes methods = new MethodTimes();
  private final Tracer tracer;
  private final Map<ProgramMeters.Meter, Double> readings = new LinkedHashMap<>();
  private long sampledNanos;
  private long localMessages;
  private long localBytes;
  private long foreignMessages;
  private long foreignBytes;
  private long exportedParcels;
  private long exportedBytes;

  private record Sample(
      int worker,
      long periodNanos,
      int queueDepth,
      List<MethodTime> methods,
      Deliveries local,
      Deliveries fromOtherWorkers,
      Deliveries toOtherJvms,
      int step,
      long stepNanos,
      int stepStride,
      long[] stepEndNanos)
      implements WorkerSample {}

  public Probe(Worker worker) {
    this.worker = worker;
    this.observation = worker.run().observation();
    this.on = observation.sampled();
    this.tracer = new Tracer(worker.id(), observation);
    this.sampledNanos = observation.simulated() ? 0 : worker.nanoTime();
  }

  /** A message is about to leave. */
  public void sending(Invocation invocation) {
    if (on && tracer.tracesCalls() && worker.executor().running() != null) {
      tracer.stamp(invocation);
    }
  }

  /** A message from a worker is about to be handled. */
  public void delivering(Invocation invocation, int sender) {
    if (!on) {
      return;
    }
    if (sender == worker.id()) {
      localMessages++;
      localBytes += invocation.bytes();
    } else {
      foreignMessages++;
      foreignBytes += invocation.bytes();
    }
    if (tracer.tracesCalls()) {
      tracer.causedBy(invocation.stamp());
    }
  }

  /** A parcel has left for another JVM. */
  public void exported(int bytes) {
    exportedParcels++;
    exportedBytes += bytes;
  }

  /** A chare's code is about to run. */
  public void entering() {
    if (on && tracer.tracesCalls()) {
      tracer.enter();
    }
  }

  public void ran(Resident resident, EntryMethod method, double nanos) {
    if (on) {
      ran(resident, methods.of(method), nanos);
    }
  }

  public void ran(Resident resident, Hook hook, double nanos) {
    if (on) {
      ran(resident, methods.of(resident.collection(), hook), nanos);
    }
  }

  private void ran(Resident resident, MethodTimes.Tally tally, double nanos) {
    tally.add(nanos);
    if (tracer.tracesCalls()) {
      tracer.leave(tally.name(), resident);
    }
  }

  /** A chare is about to move. */
  public void moving(Resident resident, int processor) {
    if (on) {
      tracer.move(resident, processor);
    }
  }

  /** On the root: a balancing point is over. */
  public void balanced(int step, int migrations, double milliseconds) {
    tracer.balancing(step, migrations, milliseconds);
    observation.observer().balanced(step, migrations, milliseconds);
  }

  /** Keeps what a chare has published until the next sample. */
  void publish(ProgramMeters.Meter meter, double value) {
    readings.merge(meter, value, meter::combine);
  }

  /** Between tasks, with a recent reading of the worker's clock. */
  public void tick(long nanos) {
    if (on && nanos - sampledNanos >= SAMPLE_PERIOD_NANOS) {
      sample(nanos);
      if (worker.id() == Run.ROOT && !observation.simulated()) {
        worker.balancingPoints().estimateIfDue();
      }
    }
  }

  /** The worker has nothing to do. A waiting program wakes it several times a second. */
  public void idle() {
    if (on) {
      tick(now());
    }
  }

  /** The worker has stopped for good. */
  public void close() {
    if (on) {
      sample(now());
    }
    observation.probeClosed();
  }

  private long now() {
    return observation.simulated() ? worker.stopwatch().nanos() : worker.nanoTime();
  }

  private void sample(long nanos) {
    StepTimes steps = worker.steps().times();
    long origin = observation.clockOrigin();
    RunObserver observer = observation.observer();
    observer.sampled(
        new Sample(
            worker.id(),
            nanos - sampledNanos,
            worker.schedule().size(),
            methods.drain(),
            new Deliveries(localMessages, localBytes),
            new Deliveries(foreignMessages, foreignBytes),
            new Deliveries(exportedParcels, exportedBytes),
            steps.lastStep(),
            steps.lastStep() == 0 ? 0 : steps.lastNanos() - origin,
            steps.stride(),
            steps.since(origin)));
    readings.forEach((meter, value) -> observer.published(meter.reading(value)));
    readings.clear();
    tracer.flush();
    sampledNanos = nanos;
    localMessages = 0;
    localBytes = 0;
    foreignMessages = 0;
    foreignBytes = 0;
    exportedParcels = 0;
    exportedBytes = 0;
  }
}
