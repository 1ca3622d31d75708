package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Begins and ends the phases of a run, on the root, and collects the workers' figures for each. */
public final class PhaseTracker {
  private final Tree tree;
  private final Clock clock;
  private final int firstStep;
  private final PhaseRecorder recorder;
  private final LivePhaseEstimator estimator;
  private long runStartNanos;

  public PhaseTracker(
      Tree tree, Clock clock, CollectionRegistry registry, int firstStep, PhaseRecorder recorder) {
    this.tree = tree;
    this.clock = clock;
    this.firstStep = firstStep;
    this.recorder = recorder;
    this.estimator = new LivePhaseEstimator(tree, clock, registry, firstStep, recorder);
  }

  public void beginFirstPhase() {
    runStartNanos = clock.nanoTime();
    beginPhase(firstStep, runStartNanos, BalancingCost.FREE);
  }

  public void beginPhase(int step, long nanos, BalancingCost ofEntering) {
    recorder.begin(step, nanos, ofEntering);
    estimator.phaseBegan(nanos);
  }

  /** Ends the phase at a barrier that holds the chares. */
  public void endPhase(int step, Consumer<LoadSnapshot> then) {
    estimator.phaseEnded();
    long now = clock.nanoTime();
    tree.gather(
        new LoadMonitor.EndPhase(step, true),
        reports -> then.accept(recorder.end(step, now, reports)));
  }

  /**
   * Ends the last phase of a run that is quiescent.
   *
   * @param stepsTaken is told how far the chares came, before the phase is recorded
   */
  public void endLastPhase(IntConsumer stepsTaken, Consumer<RunMeasurements> then) {
    estimator.phaseEnded();
    long now = clock.nanoTime();
    // An observer may record the last phase, for strategies to be tried on later.
    tree.gather(
        new LoadMonitor.EndPhase(Integer.MAX_VALUE, recorder.isWatched()),
        reports -> {
          StepTimes times = new StepTimes();
          reports.forEach(report -> times.merge(report.times()));
          int steps = Math.max(firstStep, times.lastStep());
          stepsTaken.accept(steps);
          if (!recorder.endsEmpty(steps)) {
            recorder.end(steps, steps == firstStep ? now : times.lastNanos(), reports);
          }
          long chares = reports.stream().mapToLong(WorkerReport::created).sum();
          double wallMs = times.secondHalfMsPerStep(firstStep, runStartNanos);
          then.accept(new RunMeasurements(chares, steps, wallMs, recorder.phases()));
        });
  }

  /**
   * Shows the observer the phase so far, unless it has been shown lately. A simulated run sends
   * nothing for an observer.
   */
  public void estimateIfDue() {
    if (!clock.isVirtual()) {
      estimator.askIfDue();
    }
  }
}
