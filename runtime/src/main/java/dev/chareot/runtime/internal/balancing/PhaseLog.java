package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Move;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.timeline.CapturedPhase;
import dev.chareot.runtime.internal.timeline.PendingPrediction;
import dev.chareot.runtime.internal.timeline.Predictions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The phases of a run so far, and what it took to enter the current one. */
final class PhaseLog {
  private final Run run;
  private final PhaseList phases;
  private final @Nullable Forecast forecast;
  private int firstStep;
  private long startNanos;
  private Entrance entrance = Entrance.FREE;
  private boolean warnedOfNoLoad;

  /** The price of a balancing. */
  record Entrance(List<Departure> departures, double balanceMs) {
    static final Entrance FREE = new Entrance(List.of(), 0);

    int migrations() {
      return departures.size();
    }

    long migrationBytes() {
      return departures.stream().mapToLong(Departure::bytes).sum();
    }
  }

  /** A chare that a balancing moves, the processor that it leaves, and its size. */
  record Departure(Address chare, int processor, long bytes) {}

  /** A phase's graph, and who is who in it. */
  record Ended(LoadGraph graph, Vertices vertices, Mapping mapping, Schedule.Outlook outlook) {}

  PhaseLog(Run run) {
    Configuration settings = run.configuration();
    boolean measured = settings.load() == LoadSource.MEASURED;
    int period = settings.balancing().period();
    this.run = run;
    this.phases = run.keeper().phases();
    // At fixed points, a strategy gets declared loads exactly as they were declared.
    this.forecast =
        period == StepPlan.AUTO || (measured && period > 0) ? new Forecast(measured) : null;
  }

  void begin(int step, long nanos, Entrance price) {
    firstStep = step;
    startNanos = nanos;
    entrance = price;
  }

  /** Whether a last phase would have no step in it, because the run ended at a balancing point. */
  boolean endsEmpty(int lastStep) {
    return !phases.isEmpty() && lastStep <= firstStep;
  }

  Ended end(int step, long nanos, List<WorkerReport> reports) {
    PhaseGraph measured = new PhaseGraph(run, reports, step - firstStep);
    LoadGraph graph = measured.build(forecast);
    Mapping mapping = measured.vertices().mapping();
    MeasuredPhase phase = phaseOf(step, nanos, reports, measured, graph);
    phases.add(phase);
    warnIfUndeclared(measured);
    run.configuration().observer().phaseEnded(phase);
    if (run.observation().sampled()) {
      run.configuration().observer().phaseSeen(SeenPhase.of(phase, true, measured, graph));
    }
    if (Predictions.wanted(run.configuration())) {
      predict(phase, reports, measured, mapping);
    }
    return new Ended(
        graph,
        measured.vertices(),
        mapping,
        new Schedule.Outlook(
            step, phase.wallMsPerStep(), measured.expectedImbalance(), phase.hopsPerByte()));
  }

  private void predict(
      MeasuredPhase phase, List<WorkerReport> reports, PhaseGraph measured, Mapping mapping) {
    Vertices vertices = measured.vertices();
    CapturedPhase captured =
        new CapturedPhase(
            firstStep,
            phase.steps(),
            reports.stream().map(WorkerReport::tasks).toList(),
            vertices::find,
            measured.loadless() ? new double[vertices.count()] : measured.seenLoads(),
            run.configuration().load() == LoadSource.DECLARED);
    List<Move> moves =
        entrance.departures().stream()
            .filter(left -> vertices.count() > 0)
            .map(
                left ->
                    new Move(
                        vertices.find(left.chare(), left.processor()),
                        left.processor(),
                        left.bytes()))
            .toList();
    run.predictions().submit(phase, captured, mapping.toArray(), moves, phase.predicted()::set);
  }

  /** Shows the observer the current phase as it would be if it ended now. */
  void estimate(int step, long nanos, List<WorkerReport> reports) {
    PhaseGraph measured = new PhaseGraph(run, reports, step - firstStep);
    LoadGraph graph = measured.build(null);
    Phase phase = phaseOf(step, nanos, reports, measured, graph);
    run.configuration().observer().phaseSeen(SeenPhase.of(phase, false, measured, graph));
  }

  private MeasuredPhase phaseOf(
      int step, long nanos, List<WorkerReport> reports, PhaseGraph measured, LoadGraph graph) {
    int steps = step - firstStep;
    double divisor = Math.max(1, steps);
    Score score = Score.of(graph, run.machine(), measured.vertices().mapping());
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
        entrance.migrations(),
        entrance.migrationBytes(),
        entrance.balanceMs(),
        (nanos - startNanos) / 1e6 / divisor,
        new PendingPrediction());
  }

  private void warnIfUndeclared(PhaseGraph measured) {
    Configuration settings = run.configuration();
    if (measured.loadless() && settings.load() == LoadSource.DECLARED && !warnedOfNoLoad) {
      warnedOfNoLoad = true;
      settings.observer().warning("no chare declares a load, so all are counted as equal");
    }
  }

  List<Phase> phases() {
    return phases.toList();
  }
}
