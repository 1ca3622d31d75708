package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.scheduling.ChareAccess;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.Residents;
import dev.chareot.runtime.internal.scheduling.Stopwatch;
import dev.chareot.runtime.internal.serialization.SizeEstimator;
import dev.chareot.runtime.internal.timeline.TaskLog;
import dev.chareot.runtime.internal.timeline.TimelineRecorder;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import dev.chareot.runtime.internal.transport.Query;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures one worker's chares. Single chares and deleted ones are not for balancers to place, so
 * they share the <em>background</em> meter of their processor.
 */
public final class LoadMonitor {
  private final int worker;
  private final RunPlan plan;
  private final boolean measured;
  private final Residents residents;
  private final TimelineRecorder timeline;
  private final Stopwatch stopwatch;
  private final LongSupplier charesCreated;
  private final Clock clock;
  private final StepTimes times = new StepTimes();
  private final ChareMeter discarded = new ChareMeter();
  private Map<Integer, ChareMeter> background = new TreeMap<>();
  private @Nullable ChareMeter lastBackground;
  private int lastProcessor;
  private final CoreShareMeter coreShare = new CoreShareMeter();
  private double busyNanos;
  private boolean processorRevealed;
  private long broadcastBytes;
  private long reductionBytes;
  private long exportedBytes;
  private long keyedEntries;

  /**
   * Creates one worker's monitor.
   *
   * @param measured whether loads come from timing the chares, and not from what they declare
   */
  public LoadMonitor(
      int worker,
      RunPlan plan,
      boolean measured,
      Residents residents,
      TimelineRecorder timeline,
      Stopwatch stopwatch,
      LongSupplier charesCreated,
      Clock clock) {
    this.worker = worker;
    this.stopwatch = stopwatch;
    this.plan = plan;
    this.measured = measured;
    this.residents = residents;
    this.timeline = timeline;
    this.charesCreated = charesCreated;
    this.clock = clock;
  }

  /** Adds the time of a call to a chare's load, if loads are measured. */
  public void countTime(Resident resident, double nanos) {
    busyNanos += nanos;
    if (measured) {
      meterOf(resident).addLoad(nanos);
    }
  }

  public void countDeclared(Resident resident, double work) {
    if (!(work >= 0 && work < Float.MAX_VALUE)) {
      throw new IllegalArgumentException("a load must be finite and not negative, not " + work);
    }
    if (!measured) {
      meterOf(resident).addLoad(work);
    }
  }

  /** Notes that the entry method in which a chare synced has returned. */
  public void stepEnded(Resident resident, long nanos) {
    // Declared loads have no noise to filter, so they are simply summed.
    if (measured && plan.steps().endsSample(resident.step())) {
      meterOf(resident).endSample();
    }
    times.mark(resident.step(), nanos, busyNanos);
    coreShare.update(busyNanos, (double) stopwatch.offCoreNanos());
  }

  /** Notes that a chare has asked for its processor, and so may use data that belongs to it. */
  public void noteProcessorRevealed() {
    processorRevealed = true;
  }

  private WorkerUsage usage() {
    coreShare.update(busyNanos, (double) stopwatch.offCoreNanos());
    return new WorkerUsage(busyNanos, coreShare.share(), keyedEntries);
  }

  record UsageQuery() implements Query<LoadMonitor, WorkerUsage> {
    @Override
    public Class<LoadMonitor> protocol() {
      return LoadMonitor.class;
    }

    @Override
    public WorkerUsage answerAt(LoadMonitor monitor) {
      return monitor.usage();
    }
  }

  /** Asks for the times of the steps, which are merged on their way up. */
  record StepTimesQuery() implements CombiningQuery<LoadMonitor, StepTimes> {
    @Override
    public Class<LoadMonitor> protocol() {
      return LoadMonitor.class;
    }

    @Override
    public boolean hasBulkyAnswer() {
      return true;
    }

    @Override
    public void askAt(LoadMonitor monitor, Consumer<StepTimes> reply) {
      reply.accept(monitor.times.copy());
    }

    @Override
    public StepTimes combine(StepTimes first, StepTimes second) {
      first.merge(second);
      return first;
    }
  }

  record TotalsQuery(@Nullable StepWindow window) implements Query<LoadMonitor, WorkerTotals> {
    @Override
    public Class<LoadMonitor> protocol() {
      return LoadMonitor.class;
    }

    @Override
    public WorkerTotals answerAt(LoadMonitor monitor) {
      return new WorkerTotals(
          window == null ? 0 : window.busyNanosOf(monitor.times),
          monitor.usage(),
          monitor.charesCreated.getAsLong());
    }
  }

  public StepTimes times() {
    return times;
  }

  private ChareMeter meterOf(Resident resident) {
    if (resident.collection().holdsSingles()) {
      return backgroundOf(resident.processor());
    }
    return plan.steps().isOver(resident.resumedStep()) ? discarded : ChareMeter.of(resident);
  }

  private ChareMeter backgroundOf(int processor) {
    if (lastBackground == null || lastProcessor != processor) {
      lastBackground = background.computeIfAbsent(processor, first -> new ChareMeter());
      lastProcessor = processor;
    }
    return lastBackground;
  }

  /**
   * Counts a message.
   *
   * @param sender null for the program and for reductions' results, which are on no processor
   */
  public void countMessage(@Nullable Resident sender, ProxyTarget target, long bytes) {
    if (sender != null && plan.steps().isOver(sender.resumedStep())) {
      return;
    }
    if (target instanceof ProxyTarget.All) {
      broadcastBytes += bytes;
    } else if (sender == null) {
      return;
    } else if (target instanceof ProxyTarget.Some some) {
      trafficTo(meterOf(sender), some.section()).addMessage(bytes);
    } else if (target instanceof ProxyTarget.One one) {
      countMessage(meterOf(sender), one.address(), bytes);
    }
  }

  private void countMessage(ChareMeter meter, ChareAddress to, long bytes) {
    if (to.key() == null) {
      meter.addMessage(to.denseNumber(), bytes);
    } else if (to.collection().holdsSingles()) {
      meter.addMessage(EdgeCounters.singlesOf(to.homeProcessor()), bytes);
    } else {
      trafficTo(meter, to).addMessage(bytes);
    }
  }

  private ChareMeter.Traffic trafficTo(ChareMeter meter, Object addressOrSection) {
    ChareMeter.Traffic traffic = meter.trafficTo(addressOrSection);
    keyedEntries += traffic.isEmpty() ? 1 : 0;
    return traffic;
  }

  public void countReduction(long bytes) {
    reductionBytes += bytes;
  }

  /** Counts the result of a section's reduction, as traffic back to the chare that gets it. */
  public void countReduction(Resident receiver, SectionHandle<?> section, long bytes) {
    trafficTo(meterOf(receiver), section).bytesBack += bytes;
  }

  /** Counts the serialized size of the program's data for another JVM. */
  public void countExport(long bytes) {
    exportedBytes += bytes;
  }

  public void retire(Resident deleted) {
    backgroundOf(deleted.processor()).absorb(ChareMeter.takeFrom(deleted));
  }

  /**
   * Hands over the phase's figures, and starts the next.
   *
   * @param step where the next phase begins
   * @param forBalancer whether to add what only a strategy needs
   */
  record EndPhase(int step, boolean forBalancer) implements Query<LoadMonitor, WorkerReport> {
    @Override
    public Class<LoadMonitor> protocol() {
      return LoadMonitor.class;
    }

    @Override
    public boolean hasBulkyAnswer() {
      return true;
    }

    @Override
    public WorkerReport answerAt(LoadMonitor monitor) {
      return monitor.report(step, forBalancer);
    }
  }

  /** As {@link EndPhase}, for a run in levels. */
  public WorkerFigures endPhase(int step, boolean forBalancer) {
    return new WorkerFigures(report(step, forBalancer), 0, 0, 0);
  }

  /** Captures no more tasks, since their timeline would be too large for the leader. */
  public void stopTimeline() {
    timeline.stop();
  }

  /** The number of this worker's chares that a load graph has. */
  public long countChares() {
    long[] count = {0};
    residents.forEachResident(resident -> count[0] += resident.collection().holdsSingles() ? 0 : 1);
    return count[0];
  }

  private WorkerReport report(int step, boolean forBalancer) {
    WorkerReport report =
        report(
            resident -> describe(resident, ChareMeter.takeFrom(resident), forBalancer),
            background,
            timeline.handOver(step));
    background = new TreeMap<>();
    lastBackground = null;
    broadcastBytes = 0;
    reductionBytes = 0;
    exportedBytes = 0;
    keyedEntries = 0;
    return report;
  }

  /** The phase's figures so far, from copies of the meters. */
  public WorkerFigures currentFigures(boolean forBalancer) {
    long began = clock.nanoTime();
    IntSummaryStatistics steps = new IntSummaryStatistics();
    residents.forEachResident(
        resident -> {
          if (resident.takesSteps()) {
            steps.accept(resident.resumedStep());
          }
        });
    Map<Integer, ChareMeter> copies = new TreeMap<>(background);
    copies.replaceAll((processor, meter) -> meter.copy());
    WorkerReport report =
        report(
            resident -> describe(resident, ChareMeter.of(resident).copy(), forBalancer),
            copies,
            TaskLog.EMPTY);
    return new WorkerFigures(report, steps.getCount(), steps.getSum(), clock.nanoTime() - began);
  }

  private WorkerReport report(
      Function<Resident, WorkerReport.Entry> description,
      Map<Integer, ChareMeter> byProcessor,
      TaskLog tasks) {
    List<WorkerReport.Entry> chares = new ArrayList<>();
    residents.forEachResident(
        resident -> {
          if (!resident.collection().holdsSingles()) {
            chares.add(description.apply(resident));
          }
        });

    return new WorkerReport(
        chares,
        byProcessor,
        broadcastBytes,
        reductionBytes,
        exportedBytes,
        usage(),
        processorRevealed,
        tasks);
  }

  private WorkerReport.Entry describe(Resident resident, ChareMeter meter, boolean forBalancer) {
    boolean movable = forBalancer && !resident.pinned();
    return new WorkerReport.Entry(
        resident.address(),
        resident.processor(),
        worker,
        resident.pinned(),
        meter,
        movable ? SizeEstimator.bytesOf(resident.chare()) : 0,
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
