package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Move;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.model.StepPlan;
import dev.chareot.runtime.internal.timeline.CapturedPhase;
import dev.chareot.runtime.internal.timeline.PendingPrediction;
import dev.chareot.runtime.internal.timeline.PhasePredictor;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns the workers' reports into figures for the results, the observer and the strategy. The
 * {@link BackgroundAnalysis} makes one call at a time.
 */
public final class PhaseRecorder {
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
    boolean measured = settings.measuresLoad();
    int period = settings.balancing().period();
    this.settings = settings;
    this.plan = plan;
    this.registry = registry;
    this.phases = phases;
    this.predictor = predictor;
    this.keyDigest = keyDigest;
    this.watched = watched;
    // With a fixed period, a strategy gets declared loads exactly as they were declared.
    this.forecast =
        period == StepPlan.AUTO || (measured && period > 0) ? new LoadForecast(measured) : null;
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
    warnIfUndeclared(measured);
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
    List<WorkerReport> reports = measured.reports();
    int steps = step - start.step();
    double divisor = Math.max(1, steps);
    Score score = Score.of(graph, settings.machine(), measured.vertices().mapping());
    // The processors of a named machine have its speed, whichever worker runs them.
    WorkerSpeeds speeds =
        settings.machineNamed()
            ? WorkerSpeeds.equal(reports.size())
            : speedsOf(measured, WorkerSpeeds::of);
    return new MeasuredPhase(
        start.step(),
        steps,
        measured.imbalance(speeds.byProcessor(registry.roster())),
        score.hopBytes(),
        score.hopsPerByte(),
        score.maxLinkBytes(),
        reports.stream().mapToLong(WorkerReport::broadcastBytes).sum() / divisor,
        reports.stream().mapToLong(WorkerReport::reductionBytes).sum() / divisor,
        reports.stream().mapToLong(WorkerReport::exportedBytes).sum() / divisor,
        start.cost().migrations(),
        start.cost().migrationBytes(),
        start.cost().balanceMs(),
        (nanos - start.nanos()) / 1e6 / divisor,
        new PendingPrediction());
  }

  private void warnIfUndeclared(LoadGraphAssembler measured) {
    if (measured.loadless() && settings.load() == LoadSource.DECLARED && !warnedOfNoLoad) {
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
