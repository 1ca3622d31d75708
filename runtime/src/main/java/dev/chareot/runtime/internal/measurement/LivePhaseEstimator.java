package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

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
  private final DistributedPhases levels;
  private final Clock clock;
  private final CollectionRegistry registry;
  private final BackgroundAnalysis analysis;
  private final PhaseRecorder recorder;

  /** The time that the last estimate took, once it is known; 0 before the first. */
  private CompletableFuture<Long> costNanos = CompletableFuture.completedFuture(0L);

  private long lastNanos;

  /** The phase that is under way. Answers about any other are ignored. */
  private @Nullable PhaseStart phase;

  private boolean asking;

  LivePhaseEstimator(
      Tree tree,
      DistributedPhases levels,
      Clock clock,
      CollectionRegistry registry,
      BackgroundAnalysis analysis,
      PhaseRecorder recorder) {
    this.tree = tree;
    this.levels = levels;
    this.clock = clock;
    this.registry = registry;
    this.analysis = analysis;
    this.recorder = recorder;
  }

  void phaseBegan(PhaseStart start) {
    phase = start;
    lastNanos = start.nanos();
  }

  void phaseEnded() {
    phase = null;
  }

  void askIfDue() {
    PhaseStart askedIn = phase;
    if (askedIn == null || asking || !costNanos.isDone()) {
      return;
    }
    long timed = BackgroundAnalysis.await(costNanos);
    long cost = timed > 0 ? timed : registry.denseChares() * NANOS_PER_CHARE;
    if (clock.nanoTime() - lastNanos > Math.max(MIN_WAIT_NANOS, WAIT_PER_COST * cost)) {
      asking = true;
      // A run in levels has no estimates, so it is left as if it were still asking.
      levels.ifInLevels(
          () -> {},
          () -> tree.gather(new WorkerFigures.Request(false), answers -> show(askedIn, answers)));
    }
  }

  private void show(PhaseStart askedIn, List<WorkerFigures> answers) {
    asking = false;
    if (!askedIn.equals(phase)) {
      return;
    }
    long began = clock.nanoTime();
    lastNanos = began;
    costNanos =
        analysis.submit(
            () -> {
              int step = WorkerFigures.meanStep(answers, askedIn.step());
              recorder.estimate(askedIn, step, began, WorkerFigures.reportsOf(answers));
              return clock.nanoTime() - began + WorkerFigures.longestCostNanos(answers);
            });
  }
}
