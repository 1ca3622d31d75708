package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.transport.Query;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;

/**
 * Shows an observer the phase that is under way, which may be long or the only one. It works on
 * copies of the meters, so the phase's own figures are not disturbed. Used only on the root.
 */
final class LivePhaseEstimator {
  private static final long MIN_WAIT_NANOS = 1_000_000_000;

  /**
   * The wait between estimates is at least this multiple of their cost, which keeps them to a small
   * part of the run.
   */
  private static final int WAIT_PER_COST = 250;

  /** A guess at an estimate's cost for each chare, used until one has been timed. */
  private static final long NANOS_PER_CHARE = 2_000;

  private final Tree tree;
  private final Clock clock;
  private final CollectionRegistry registry;
  private final int firstStep;
  private final PhaseRecorder recorder;
  private long costNanos;
  private long lastNanos;

  /** Grows when a phase ends, so that answers about that phase are ignored. */
  private int epoch;

  private boolean mayAsk;

  /**
   * One worker's figures, with the number of its chares that take steps and the sum of their steps.
   */
  record WorkerEstimate(WorkerReport report, long chares, long steps, long costNanos) {}

  LivePhaseEstimator(
      Tree tree, Clock clock, CollectionRegistry registry, int firstStep, PhaseRecorder recorder) {
    this.tree = tree;
    this.clock = clock;
    this.registry = registry;
    this.firstStep = firstStep;
    this.recorder = recorder;
  }

  void phaseBegan(long nanos) {
    lastNanos = nanos;
    mayAsk = true;
  }

  void phaseEnded() {
    epoch++;
    mayAsk = false;
  }

  void askIfDue() {
    long cost = costNanos > 0 ? costNanos : registry.denseChares() * NANOS_PER_CHARE;
    if (mayAsk && clock.nanoTime() - lastNanos > Math.max(MIN_WAIT_NANOS, WAIT_PER_COST * cost)) {
      mayAsk = false;
      int askedIn = epoch;
      tree.gather(new EstimateQuery(), answers -> show(askedIn, answers));
    }
  }

  private record EstimateQuery() implements Query<LoadMonitor, WorkerEstimate> {
    @Override
    public Class<LoadMonitor> protocol() {
      return LoadMonitor.class;
    }

    @Override
    public WorkerEstimate answerAt(LoadMonitor monitor) {
      return monitor.currentFigures();
    }
  }

  private void show(int askedIn, List<WorkerEstimate> answers) {
    if (askedIn != epoch) {
      return;
    }
    long began = clock.nanoTime();
    long chares = answers.stream().mapToLong(WorkerEstimate::chares).sum();
    long steps = answers.stream().mapToLong(WorkerEstimate::steps).sum();
    // Chares are spread over a few steps, and each is some way into its next.
    int step = chares == 0 ? firstStep : (int) (steps / chares) + 1;
    recorder.estimate(step, began, answers.stream().map(WorkerEstimate::report).toList());
    lastNanos = clock.nanoTime();
    costNanos =
        lastNanos - began + answers.stream().mapToLong(WorkerEstimate::costNanos).max().orElse(0);
    mayAsk = true;
  }
}
