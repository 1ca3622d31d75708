package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.serialization.Sizer;
import dev.chareot.runtime.internal.timeline.TaskLog;
import dev.chareot.runtime.internal.worker.ChareAccess;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Measures one worker's chares. Single chares and deleted ones are not for balancers to place, so
 * they share the <em>background</em> meter of their processor.
 */
public final class Metering {
  private final Worker worker;
  private final Meter discarded = new Meter();
  private Map<Integer, Meter> background = new TreeMap<>();
  private @Nullable Meter lastBackground;
  private int lastProcessor;
  private long broadcastBytes;
  private long reductionBytes;
  private long exportedBytes;

  public Metering(Worker worker) {
    this.worker = worker;
  }

  public Meter meterOf(Resident resident) {
    if (resident.collection().holdsSingles()) {
      return backgroundOf(resident.processor());
    }
    return worker.run().plan().isOver(resident.resumedStep()) ? discarded : resident.meter();
  }

  private Meter backgroundOf(int processor) {
    if (lastBackground == null || lastProcessor != processor) {
      lastBackground = background.computeIfAbsent(processor, first -> new Meter());
      lastProcessor = processor;
    }
    return lastBackground;
  }

  /**
   * Counts a message.
   *
   * @param sender null for the program and for reductions' results, which are on no processor
   */
  public void countMessage(@Nullable Resident sender, Target target, long bytes) {
    if (sender != null && worker.run().plan().isOver(sender.resumedStep())) {
      return;
    }
    if (target instanceof Target.All) {
      broadcastBytes += bytes;
    } else if (sender == null) {
      return;
    } else if (target instanceof Target.Some some) {
      meterOf(sender).addMessage(some.section(), bytes);
    } else if (target instanceof Target.One one) {
      countMessage(meterOf(sender), one.address(), bytes);
    }
  }

  private static void countMessage(Meter meter, Address to, long bytes) {
    if (to.key() == null) {
      meter.addMessage(to.denseNumber(), bytes);
    } else if (to.collection().holdsSingles()) {
      meter.addMessage(EdgeTable.singlesOf(to.homeProcessor()), bytes);
    } else {
      meter.addMessage(to, bytes);
    }
  }

  public void countReduction(long bytes) {
    reductionBytes += bytes;
  }

  /** Counts the serialized size of the program's data for another JVM. */
  public void countExport(long bytes) {
    exportedBytes += bytes;
  }

  public void retire(Resident deleted) {
    backgroundOf(deleted.processor()).absorb(deleted.takeMeter());
  }

  /**
   * Hands over the phase's figures, and starts the next.
   *
   * @param step where the next phase begins
   * @param forBalancer whether to add what only a strategy needs
   */
  record HandOver(int step, boolean forBalancer) implements Polls.Query<WorkerReport> {
    @Override
    public WorkerReport answerAt(Worker worker) {
      return worker.metering().report(step, forBalancer);
    }
  }

  private WorkerReport report(int step, boolean forBalancer) {
    WorkerReport report =
        report(
            resident -> describe(resident, resident.takeMeter(), forBalancer),
            background,
            worker.capture().handOver(step));
    background = new TreeMap<>();
    lastBackground = null;
    broadcastBytes = 0;
    reductionBytes = 0;
    exportedBytes = 0;
    return report;
  }

  /** The phase's figures so far. */
  WorkerReport copyOfReport() {
    Map<Integer, Meter> copies = new TreeMap<>(background);
    copies.replaceAll((processor, meter) -> meter.copy());
    return report(
        resident -> describe(resident, resident.meter().copy(), false), copies, TaskLog.EMPTY);
  }

  private WorkerReport report(
      Function<Resident, WorkerReport.Entry> description,
      Map<Integer, Meter> byProcessor,
      TaskLog tasks) {
    List<WorkerReport.Entry> chares = new ArrayList<>();
    worker
        .router()
        .forEachResident(
            resident -> {
              if (!resident.collection().holdsSingles()) {
                chares.add(description.apply(resident));
              }
            });
    StepTimes times = new StepTimes();
    times.merge(worker.steps().times());
    return new WorkerReport(
        chares,
        byProcessor,
        broadcastBytes,
        reductionBytes,
        exportedBytes,
        times,
        worker.population().created(),
        tasks);
  }

  private static WorkerReport.Entry describe(Resident resident, Meter meter, boolean forBalancer) {
    boolean movable = forBalancer && !resident.pinned();
    return new WorkerReport.Entry(
        resident.address(),
        resident.processor(),
        resident.pinned(),
        meter,
        movable ? Sizer.bytesOf(resident.chare()) : 0,
        forBalancer && resident.started() ? positionOf(resident) : null);
  }

  private static double @Nullable [] positionOf(Resident resident) {
    try {
      double[] position = ChareAccess.get().position(resident.chare());
      return position == null ? null : position.clone();
    } catch (RuntimeException thrown) {
      throw new RunFailedException(resident + " failed in position: " + thrown, thrown);
    }
  }
}
