package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Begins and ends the phases of a run, on the root, and collects the workers' figures. All work on
 * those figures is left to the {@link BackgroundAnalysis}.
 */
public final class PhaseTracker {
  private final Tree tree;
  private final DistributedPhases levels;
  private final Clock clock;
  private final int firstStep;
  private final BackgroundAnalysis analysis;
  private final PhaseRecorder recorder;
  private final LivePhaseEstimator estimator;
  private final SummaryBuilder summary;
  private long runStartNanos;
  private PhaseStart current;

  public PhaseTracker(
      Tree tree,
      DistributedPhases levels,
      Clock clock,
      CollectionRegistry registry,
      int firstStep,
      BackgroundAnalysis analysis,
      PhaseRecorder recorder) {
    this.tree = tree;
    this.levels = levels;
    this.clock = clock;
    this.firstStep = firstStep;
    this.analysis = analysis;
    this.recorder = recorder;
    this.estimator = new LivePhaseEstimator(tree, levels, clock, registry, analysis, recorder);
    this.summary = new SummaryBuilder(firstStep);
    this.current = new PhaseStart(firstStep, 0, BalancingCost.FREE);
  }

  public void beginFirstPhase(BalancingCost ofEntering) {
    levels.runStarted();
    runStartNanos = clock.nanoTime();
    beginPhase(firstStep, runStartNanos, ofEntering);
  }

  public void beginPhase(int step, long nanos, BalancingCost ofEntering) {
    current = new PhaseStart(step, nanos, ofEntering);
    estimator.phaseBegan(current);
  }

  /**
   * Ends the phase at a barrier that holds the chares.
   *
   * @param nanos when the chares stopped
   * @param forBalancer whether a strategy is to be given this phase
   * @param then is called once the workers have started on the next phase's figures. It gets no
   *     snapshot of a run in levels, whose JVMs keep their own
   */
  public void endPhase(
      int step,
      long nanos,
      boolean forBalancer,
      Consumer<Optional<CompletableFuture<LoadSnapshot>>> then) {
    estimator.phaseEnded();
    PhaseStart ended = current;
    levels.ifInLevels(
        () -> endInLevels(step, nanos, forBalancer, () -> then.accept(Optional.empty())),
        () ->
            tree.gather(
                new LoadMonitor.EndPhase(step, forBalancer || recorder.isWatched()),
                reports ->
                    then.accept(
                        Optional.of(
                            analysis.submit(
                                () -> recorder.end(ended, step, nanos, reports, forBalancer))))));
  }

  private void endInLevels(int step, long nanos, boolean forBalancer, Runnable then) {
    PhaseStart ended = current;
    levels.endPhase(
        step,
        step - ended.step(),
        forBalancer,
        recorder.showsProcessors(),
        totals -> {
          CompletableFuture<?> unused =
              analysis.submit(() -> recorder.endInLevels(ended, step, nanos, totals));
          then.run();
        });
  }

  /** The step at which the current phase began. */
  public int phaseStep() {
    return current.step();
  }

  /**
   * Takes a snapshot of the phase so far, which goes on. The chares need not be held.
   *
   * @param step the last that all chares have ended
   * @param recent whether the loads have just changed, so that only the last few steps count
   * @param then is called once the workers have copied their figures
   */
  public void takeSnapshot(
      int step, boolean recent, Consumer<CompletableFuture<LoadSnapshot>> then) {
    PhaseStart start = current;
    tree.gather(
        new WorkerFigures.Request(true),
        answers -> {
          int steps = Math.max(step, WorkerFigures.meanStep(answers, step)) - start.step();
          then.accept(
              analysis.submit(
                  () ->
                      recorder.snapshot(
                          step,
                          steps,
                          WorkerFigures.reportsOf(answers),
                          recent,
                          WorkerFigures.longestCostNanos(answers))));
        });
  }

  /** The time at which the attempt's first chares began. */
  public long runStartNanos() {
    return runStartNanos;
  }

  /** Asks the workers how busy they have been. */
  public void askUsage(Consumer<List<WorkerUsage>> then) {
    tree.gather(new LoadMonitor.UsageQuery(), then);
  }

  /**
   * Lets the summary note the step times so far, if no chare has been moved yet, and then goes on.
   */
  public void beforeMoving(int step, Runnable then) {
    if (summary.hasSeenMoves()) {
      then.run();
      return;
    }
    tree.reduce(
        new LoadMonitor.StepTimesQuery(),
        times -> {
          Optional<StepWindow> window = summary.windowUpTo(step, times);
          askTotals(
              window,
              totals -> {
                summary.firstMove(step, window, totals);
                then.run();
              });
        });
  }

  private void askTotals(Optional<StepWindow> window, Consumer<List<WorkerTotals>> then) {
    tree.gather(new LoadMonitor.TotalsQuery(window.orElse(null)), then);
  }

  public SummaryBuilder summary() {
    return summary;
  }

  /**
   * Ends the last phase of a run that is quiescent.
   *
   * @param stepsTaken is told how far the chares came, before the phase is recorded
   */
  public void endLastPhase(IntConsumer stepsTaken, Consumer<RunMeasurements> then) {
    estimator.phaseEnded();
    long now = clock.nanoTime();
    tree.reduce(
        new LoadMonitor.StepTimesQuery(),
        times -> {
          int steps = Math.max(firstStep, times.lastStep());
          stepsTaken.accept(steps);
          recordLastPhase(
              steps,
              steps == firstStep ? now : times.lastNanos(),
              () -> measureRun(steps, times, then));
        });
  }

  private void recordLastPhase(int step, long nanos, Runnable then) {
    levels.ifInLevels(
        () ->
            endInLevels(
                step,
                nanos,
                false,
                () -> {
                  analysis.awaitAll();
                  then.run();
                }),
        // An observer may record the last phase, for strategies to be tried on later.
        () ->
            tree.gather(
                new LoadMonitor.EndPhase(Integer.MAX_VALUE, recorder.isWatched()),
                reports -> {
                  analysis.awaitAll();
                  recorder.endLast(current, step, nanos, reports);
                  then.run();
                }));
  }

  private void measureRun(int steps, StepTimes times, Consumer<RunMeasurements> then) {
    Optional<StepWindow> window = summary.windowUpTo(steps, times);
    askTotals(
        window,
        totals ->
            then.accept(
                new RunMeasurements(
                    totals.stream().mapToLong(WorkerTotals::created).sum(),
                    steps,
                    times.secondHalfMsPerStep(firstStep, runStartNanos),
                    recorder.phases(),
                    summary.build(window, totals))));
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

  /** Fails the run if a phase could not be recorded, as when its observer threw. */
  public void rethrowFailure() {
    analysis.rethrowFailure();
  }
}
