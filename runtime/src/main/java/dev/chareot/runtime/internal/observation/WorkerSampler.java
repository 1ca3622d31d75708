package dev.chareot.runtime.internal.observation;

import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.invocation.EntryMethod;
import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.measurement.StepTimes;
import dev.chareot.runtime.internal.scheduling.LifecycleHook;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.TaskQueue;
import dev.chareot.runtime.observation.WorkerSample;
import dev.chareot.runtime.observation.WorkerSample.Deliveries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts what one worker does, and hands the observer a sample a few times a second. Only that
 * worker's thread calls it.
 */
public final class WorkerSampler {
  private static final long SAMPLE_PERIOD_NANOS = 250_000_000;

  private final int worker;
  private final TaskQueue queue;
  private final StepTimes steps;
  private final RunObservation observation;
  private final boolean on;
  private final MethodTimes methods = new MethodTimes();
  private final TraceRecorder tracer;
  private final Map<ProgramMeters.Meter, Double> readings = new LinkedHashMap<>();
  private long sampledNanos;
  private long localMessages;
  private long localBytes;
  private long foreignMessages;
  private long foreignBytes;
  private long exportedBatches;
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

  public WorkerSampler(int worker, RunObservation observation, TaskQueue queue, StepTimes steps) {
    this.worker = worker;
    this.observation = observation;
    this.queue = queue;
    this.steps = steps;
    this.on = observation.sampled();
    this.tracer = new TraceRecorder(worker, observation);
    this.sampledNanos = observation.clock().peekNanos();
  }

  /** Called just before a chare's message leaves. */
  public void sending(Invocation invocation) {
    if (on && tracer.tracesCalls()) {
      tracer.stamp(invocation);
    }
  }

  /** Called just before a message is handled. */
  public void delivering(Invocation invocation, int sender) {
    if (!on) {
      return;
    }
    if (sender == worker) {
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

  /** Counts a batch that has left for another JVM. */
  public void exported(int bytes) {
    exportedBatches++;
    exportedBytes += bytes;
  }

  /** Called just before a chare's code runs. */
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

  public void ran(Resident resident, LifecycleHook hook, double nanos) {
    if (on) {
      ran(resident, methods.of(resident.collection(), hook), nanos);
    }
  }

  private void ran(Resident resident, MethodTimes.MethodTotal total, double nanos) {
    total.add(nanos);
    if (tracer.tracesCalls()) {
      tracer.leave(total.name(), resident);
    }
  }

  /** Called just before a chare moves. */
  public void moving(Resident resident, int processor) {
    if (on) {
      tracer.move(resident, processor);
    }
  }

  /** Called on the root when a stop for balancing is over. */
  public void balanced(int step, int migrations, double milliseconds) {
    tracer.balancing(step, migrations, milliseconds);
    observation.observer().balanced(step, migrations, milliseconds);
  }

  /** Keeps what a chare has published until the next sample. */
  public void publish(ProgramMeters.Meter meter, double value) {
    readings.merge(meter, value, meter::combine);
  }

  /**
   * Takes a sample if one is due, and says whether it did. It is given a recent reading of the
   * clock.
   */
  public boolean sampleIfDue(long nanos) {
    boolean due = on && nanos - sampledNanos >= SAMPLE_PERIOD_NANOS;
    if (due) {
      sample(nanos);
    }
    return due;
  }

  /**
   * As {@link #sampleIfDue}, for a worker that has nothing to do. A waiting program wakes it
   * several times a second.
   */
  public boolean sampleIfDueWhileIdle() {
    return on && sampleIfDue(observation.clock().peekNanos());
  }

  /** Takes the last sample, once the worker has stopped for good. */
  public void close() {
    if (on) {
      sample(observation.clock().peekNanos());
    }
    observation.samplerClosed();
  }

  private void sample(long nanos) {

    long origin = observation.clockOrigin();
    RunObserver observer = observation.observer();
    observer.sampled(
        new Sample(
            worker,
            nanos - sampledNanos,
            queue.size(),
            methods.drain(),
            new Deliveries(localMessages, localBytes),
            new Deliveries(foreignMessages, foreignBytes),
            new Deliveries(exportedBatches, exportedBytes),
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
    exportedBatches = 0;
    exportedBytes = 0;
  }
}
