package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Move;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.timeline.CapturedPhase;
import dev.chareot.runtime.internal.timeline.PhasePredictor;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the workers' reports into figures for the results, the observer and the strategy. The
 * {@link BackgroundAnalysis} makes one call at a time.
 */
public final class PhaseRecorder {
  private static final String LEFT_OUT =
      "the run has over %d chares, so its leader collects no single chare's figures: nothing is predicted or"
          + " recorded, and pictures show whole processors as each phase ends; --levels-above raises the limit";

  private final RunConfiguration settings;
  private final RunPlan plan;
  private final CollectionRegistry registry;
  private final PhasePredictor predictor;
  private final ToLongFunction<Object> keyDigest;
  private final boolean watched;
  private final BoundedPhaseList phases;
  private final @Nullable LoadForecast forecast;
  private LoadHistory history = LoadHistory.EMPTY;
  private boolean warnedOfNoLoad;

  /**
   * Creates a recorder.
   *
   * @param keyDigest gives equal keys of a map the same 64 bits, in any JVM
   * @param watched whether the observer wants each phase's whole load graph
   */
  public PhaseRecorder(
      RunConfiguration settings,
      RunPlan plan,
      CollectionRegistry registry,
      BoundedPhaseList phases,
      PhasePredictor predictor,
      ToLongFunction<Object> keyDigest,
      boolean watched) {

    this.settings = settings;
    this.plan = plan;
    this.registry = registry;
    this.phases = phases;
    this.predictor = predictor;
    this.keyDigest = keyDigest;
    this.watched = watched;
    this.forecast =
        LoadForecast.isUsedBy(settings) ? new LoadForecast(settings.measuresLoad()) : null;
  }

  /**
   * Records a phase that has ended, and adds its loads to the history.
   *
   * @param forBalancer whether the graph is to have the forecast's loads
   */
  LoadSnapshot end(
      PhaseStart start, int step, long nanos, List<WorkerReport> reports, boolean forBalancer) {
    LoadGraphAssembler measured = assemble(reports, step - start.step());
    LoadGraph graph = measured.build(forBalancer ? forecast : null, keyDigest);
    record(phaseOf(start, step, nanos, measured, graph), start, measured, graph);
    LoadSnapshot snapshot = snapshotOf(step, measured, graph, 0);
    history = snapshot.history();
    return snapshot;
  }

  /** Records the run's last phase, unless that has no steps because the run ended at a barrier. */
  void endLast(PhaseStart start, int step, long nanos, List<WorkerReport> reports) {
    if (phases.isEmpty() || step > start.step()) {
      LoadGraphAssembler measured = assemble(reports, step - start.step());
      LoadGraph graph = measured.build(null, watched ? keyDigest : null);
      record(phaseOf(start, step, nanos, measured, graph), start, measured, graph);
    }
  }

  /**
   * What a strategy is told of a phase that has had some steps, and goes on.
   *
   * @param copyNanos the time that the workers took to copy their figures
   */
  LoadSnapshot snapshot(
      int step, int steps, List<WorkerReport> reports, boolean recent, long copyNanos) {
    CpuTimer timer = new CpuTimer();
    LoadGraphAssembler measured =
        new LoadGraphAssembler(registry, plan.steps(), reports, steps, recent);
    LoadGraph graph = measured.build(forecast, keyDigest);
    // The phase will be assembled a second time, when the plan ends it.
    return snapshotOf(step, measured, graph, copyNanos + 2 * timer.nanos());
  }

  /** Shows the observer the current phase as it would be if it ended now. */
  void estimate(PhaseStart start, int step, long nanos, List<WorkerReport> reports) {
    LoadGraphAssembler measured = assemble(reports, step - start.step());
    LoadGraph graph = measured.build(null, keyDigest);
    Phase phase = phaseOf(start, step, nanos, measured, graph);
    settings.observer().phaseSeen(ObservedPhase.of(phase, false, measured, graph));
  }

  private LoadGraphAssembler assemble(List<WorkerReport> reports, int steps) {
    return new LoadGraphAssembler(registry, plan.steps(), reports, steps, false);
  }

  private LoadSnapshot snapshotOf(
      int step, LoadGraphAssembler measured, LoadGraph graph, long costNanos) {
    VertexIndex vertices = measured.vertices();
    return new LoadSnapshot(
        step,
        graph,
        vertices.addresses(),
        vertices.mapping(),
        vertices.workers(),
        speedsOf(measured, WorkerSpeeds::forPlanning),
        measured.reports().stream().noneMatch(WorkerReport::processorRevealed),
        history.with(step, graph, measured.observedLoads()),
        costNanos);
  }

  /** Declared loads are balanced as declared, so that the run repeats. */
  private WorkerSpeeds speedsOf(
      LoadGraphAssembler measured, Function<List<WorkerUsage>, WorkerSpeeds> estimate) {
    return settings.measuresLoad()
        ? estimate.apply(measured.reports().stream().map(WorkerReport::usage).toList())
        : WorkerSpeeds.equal(measured.reports().size());
  }

  private void record(
      MeasuredPhase phase, PhaseStart start, LoadGraphAssembler measured, LoadGraph graph) {
    phases.add(phase);
    warnIfUndeclared(measured.loadless());
    settings.observer().phaseEnded(phase);
    if (watched) {
      settings.observer().phaseSeen(ObservedPhase.of(phase, true, measured, graph));
    }
    if (settings.wantsTimelines()) {
      predict(phase, start.cost(), measured);
    }
  }

  private void predict(MeasuredPhase phase, BalancingCost cost, LoadGraphAssembler measured) {
    VertexIndex vertices = measured.vertices();
    CapturedPhase captured =
        new CapturedPhase(
            phase.step(),
            phase.steps(),
            measured.reports().stream().map(WorkerReport::tasks).toList(),
            vertices::find,
            measured.loadless() ? new double[vertices.count()] : measured.observedLoads(),
            settings.load() == LoadSource.DECLARED);
    List<Move> moves =
        cost.departures().stream()
            .filter(left -> vertices.count() > 0)
            .map(
                left ->
                    new Move(
                        vertices.find(left.chare(), left.processor()),
                        left.processor(),
                        left.bytes()))
            .toList();
    predictor.submit(phase, captured, vertices.mapping().toArray(), moves, phase.predicted()::set);
  }

  private MeasuredPhase phaseOf(
      PhaseStart start, int step, long nanos, LoadGraphAssembler measured, LoadGraph graph) {
    Score score = Score.of(graph, settings.machine(), measured.vertices().mapping());
    return MeasuredPhase.of(
        start,
        step,
        nanos,
        measured.imbalance(processorSpeeds(speedsOf(measured, WorkerSpeeds::of))),
        new double[] {score.hopBytes(), score.hopsPerByte(), score.maxLinkBytes()},
        WorkerReport.otherBytesOf(measured.reports()));
  }

  /** The processors of a named machine have its speed, whichever worker runs them. */
  private double[] processorSpeeds(WorkerSpeeds measured) {
    Roster roster = registry.roster();
    boolean alike = settings.machineNamed() || !settings.measuresLoad();
    return (alike ? WorkerSpeeds.equal(roster.workers()) : measured).byProcessor(roster);
  }

  /** Records a phase of a run in levels, unless it is a last one that has no steps. */
  boolean endInLevels(PhaseStart start, int step, long nanos, PhaseTotals totals) {
    if (!phases.isEmpty() && step == start.step()) {
      return false;
    }
    LoadGraph graph = totals.processors();
    double[] loads = IntStream.range(0, graph.chares()).mapToDouble(graph::load).toArray();
    MeasuredPhase phase =
        MeasuredPhase.of(
            start,
            step,
            nanos,
            LoadGraphAssembler.imbalance(loads, processorSpeeds(totals.speeds())),
            new double[] {totals.hopBytes(), totals.hopsPerByte(), totals.maxLinkBytes()},
            totals.otherBytes());
    phases.add(phase);
    warnIfUndeclared(totals.loadless());
    if (watched || settings.wantsTimelines()) {
      phases.warnOnce(LEFT_OUT.formatted(settings.balancing().levelsAbove()));
    }
    settings.observer().phaseEnded(phase);
    if (showsProcessors()) {
      settings.observer().phaseSeen(new ProcessorView(phase, graph));
    }
    return true;
  }

  /** An observer that records would keep each view until its timeline came. */
  boolean showsProcessors() {
    return watched && !settings.observer().wantsTimelines();
  }

  private void warnIfUndeclared(boolean loadless) {
    if (loadless && settings.load() == LoadSource.DECLARED && !warnedOfNoLoad) {
      warnedOfNoLoad = true;
      settings.observer().warning("no chare declares a load, so all are counted as equal");
    }
  }

  List<Phase> phases() {
    return phases.toList();
  }

  boolean isWatched() {
    return watched;
  }
}
