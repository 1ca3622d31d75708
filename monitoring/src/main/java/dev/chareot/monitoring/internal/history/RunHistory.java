package dev.chareot.monitoring.internal.history;

import dev.chareot.monitoring.internal.picture.MachineShape;
import dev.chareot.monitoring.internal.picture.MappingPicture;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.observation.PhaseView;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.RunSetup;
import dev.chareot.runtime.observation.WorkerSample;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that the page shows of one run. It is thread-safe. */
public final class RunHistory {
  private static final int MOST_WARNINGS = 20;
  private static final double NANOS_PER_SECOND = 1e9;

  private final String name;

  private final PhasePictureRecorder phases;
  private final long startNanos = System.nanoTime();
  private final StepTimeSeries stepTimes = new StepTimeSeries();
  private final ActivityTotals activity = new ActivityTotals();
  private final Map<String, ProgramMetricSeries> series = new LinkedHashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private RunSetup setup;
  private @Nullable Integer checkpointStep;
  private int plannedSteps;
  private int step;
  private @Nullable Ending ending;

  /** How the run ended. Only a run that succeeded has {@code chares} and {@code wallMsPerStep}. */
  record Ending(
      double seconds,
      @Nullable String failure,
      @Nullable Long chares,
      @Nullable Double wallMsPerStep) {}

  /** The page's data, which its scripts read by these names. */
  public record State(
      String name,
      MachineShape machine,
      int workers,
      int jvms,
      @Nullable Integer checkpointStep,
      String balancer,
      boolean measuredLoad,
      boolean simulated,
      double seconds,
      int step,
      int plannedSteps,
      @Nullable Ending ending,
      double recentStepMs,
      StepTimeSeries.Points stepTimes,
      List<PhaseRow> phases,
      Set<Integer> pictures,
      List<ActivityTotals.WorkerRow> workerRows,
      List<ActivityTotals.MethodRow> methods,
      List<ProgramMetricSeries.Points> series,
      List<String> warnings) {}

  /** The state, and the pictures that it refers to. */
  public record Snapshot(State state, Map<Integer, MappingPicture> pictures) {}

  public RunHistory(String name, RunSetup setup) {
    this.name = name;
    this.setup = setup;
    this.phases = new PhasePictureRecorder(setup.machine());
  }

  public synchronized void regrouped(RunSetup next, int fromStep) {
    if (!next.machine().equals(setup.machine())) {
      phases.changeMachine(next.machine());
    }
    setup = next;
    step = fromStep;
    stepTimes.rewind(fromStep);
    activity.keepWorkers(next.workers());
  }

  public synchronized void checkpointed(int atStep) {
    checkpointStep = atStep;
  }

  public synchronized void planned(int steps) {
    plannedSteps = steps;
  }

  public synchronized void add(WorkerSample sample) {
    step = Math.max(step, sample.step());
    stepTimes.add(sample);
    activity.add(sample);
  }

  public void add(PhaseView view) {
    phases.add(view);
  }

  public synchronized void add(Reading reading) {
    series
        .computeIfAbsent(reading.name(), first -> new ProgramMetricSeries(reading))
        .add(seconds(), reading);
  }

  public synchronized void balanced(int atStep, double milliseconds) {
    stepTimes.balanced(atStep, milliseconds);
  }

  public synchronized void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    }
  }

  public synchronized void finished(RunReport<?> report) {
    ending = new Ending(seconds(), null, report.chares(), report.wallMsPerStep());
  }

  public synchronized void failed(String message) {
    ending = new Ending(seconds(), message, null, null);
  }

  public Map<Integer, MappingPicture> pictures() {
    return phases.retained().pictures();
  }

  public Snapshot snapshot() {
    // Read the ending before the phases: the page stops polling once it sees an ending, and would
    // miss a later phase.
    Ending seen = ending();
    PhasePictureRecorder.Retained retained = phases.retained();
    return new Snapshot(state(seen, retained), retained.pictures());
  }

  private synchronized @Nullable Ending ending() {
    return ending;
  }

  private synchronized State state(@Nullable Ending end, PhasePictureRecorder.Retained retained) {
    return new State(
        name,
        MachineShape.of(setup.machine()),
        setup.workers(),
        setup.jvms(),
        checkpointStep,
        setup.balancer(),
        setup.load() == LoadSource.MEASURED,
        setup.simulated(),
        end == null ? seconds() : end.seconds(),
        step,
        plannedSteps,
        end,
        stepTimes.recentMs(),
        stepTimes.points(end != null),
        retained.rows(),
        retained.pictures().keySet(),
        activity.workers(),
        activity.methods(),
        series.values().stream().map(ProgramMetricSeries::points).toList(),
        List.copyOf(warnings));
  }

  private double seconds() {
    return (System.nanoTime() - startNanos) / NANOS_PER_SECOND;
  }
}
