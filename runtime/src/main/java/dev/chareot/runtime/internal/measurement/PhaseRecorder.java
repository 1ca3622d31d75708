package dev.chareot.runtime.internal.measurement;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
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
import org.jspecify.annotations.Nullable;

/**
 * Turns each phase's reports into figures for the results and the observer. It also keeps the cost
 * of the balancing that began the current phase.
 */
public final class PhaseRecorder {
  private final RunConfiguration settings;
  private final RunPlan plan;
  private final CollectionRegistry registry;
  private final PhasePredictor predictor;
  private final boolean watched;
  private final BoundedPhaseList phases;
  private final @Nullable LoadForecast forecast;
  private int firstStep;
  private long startNanos;
  private BalancingCost cost = BalancingCost.FREE;
  private boolean warnedOfNoLoad;

  /**
   * Creates a recorder.
   *
   * @param watched whether the observer wants each phase's whole load graph
   */
  public PhaseRecorder(
      RunConfiguration settings,
      RunPlan plan,
      CollectionRegistry registry,
      BoundedPhaseList phases,
      PhasePredictor predictor,
      boolean watched) {
    boolean measured = settings.measuresLoad();
    int period = settings.balancing().period();
    this.settings = settings;
    this.plan = plan;
    this.registry = registry;
    this.phases = phases;
    this.predictor = predictor;
    this.watched = watched;
    // With a fixed period, a strategy gets declared loads exactly as they were declared.
    this.forecast =
        period == StepPlan.AUTO || (measured && period > 0) ? new LoadForecast(measured) : null;
  }

  void begin(int step, long nanos, BalancingCost ofEntering) {
    firstStep = step;
    startNanos = nanos;
    cost = ofEntering;
  }

  /** Returns whether the last phase would have no steps, because the run ended at a barrier. */
  boolean endsEmpty(int lastStep) {
    return !phases.isEmpty() && lastStep <= firstStep;
  }

  LoadSnapshot end(int step, long nanos, List<WorkerReport> reports) {
    LoadGraphAssembler measured =
        new LoadGraphAssembler(registry, plan.steps(), reports, step - firstStep);
    LoadGraph graph = measured.build(forecast);
    Mapping mapping = measured.vertices().mapping();
    MeasuredPhase phase = phaseOf(step, nanos, reports, measured, graph);
    phases.add(phase);
    warnIfUndeclared(measured);
    settings.observer().phaseEnded(phase);
    if (watched) {
      settings.observer().phaseSeen(ObservedPhase.of(phase, true, measured, graph));
    }
    if (settings.wantsTimelines()) {
      predict(phase, reports, measured, mapping);
    }
    return new LoadSnapshot(
        nanos,
        graph,
        measured.vertices().addresses(),
        mapping,
        new PhaseOutlook(
            step, phase.wallMsPerStep(), measured.expectedImbalance(), phase.hopsPerByte()));
  }

  private void predict(
      MeasuredPhase phase,
      List<WorkerReport> reports,
      LoadGraphAssembler measured,
      Mapping mapping) {
    VertexIndex vertices = measured.vertices();
    CapturedPhase captured =
        new CapturedPhase(
            firstStep,
            phase.steps(),
            reports.stream().map(WorkerReport::tasks).toList(),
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
    predictor.submit(phase, captured, mapping.toArray(), moves, phase.predicted()::set);
  }

  /** Shows the observer the current phase as it would be if it ended now. */
  void estimate(int step, long nanos, List<WorkerReport> reports) {
    LoadGraphAssembler measured =
        new LoadGraphAssembler(registry, plan.steps(), reports, step - firstStep);
    LoadGraph graph = measured.build(null);
    Phase phase = phaseOf(step, nanos, reports, measured, graph);
    settings.observer().phaseSeen(ObservedPhase.of(phase, false, measured, graph));
  }

  private MeasuredPhase phaseOf(
      int step,
      long nanos,
      List<WorkerReport> reports,
      LoadGraphAssembler measured,
      LoadGraph graph) {
    int steps = step - firstStep;
    double divisor = Math.max(1, steps);
    Score score = Score.of(graph, settings.machine(), measured.vertices().mapping());
    return new MeasuredPhase(
        firstStep,
        steps,
        measured.imbalance(),
        score.hopBytes(),
        score.hopsPerByte(),
        score.maxLinkBytes(),
        reports.stream().mapToLong(WorkerReport::broadcastBytes).sum() / divisor,
        reports.stream().mapToLong(WorkerReport::reductionBytes).sum() / divisor,
        reports.stream().mapToLong(WorkerReport::exportedBytes).sum() / divisor,
        cost.migrations(),
        cost.migrationBytes(),
        cost.balanceMs(),
        (nanos - startNanos) / 1e6 / divisor,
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
