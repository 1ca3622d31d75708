package dev.chareot.runtime.internal.balancing;

import dev.chareot.runtime.internal.messaging.Polls;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.IntSummaryStatistics;
import java.util.List;

/**
 * Shows an observer the phase that is under way, which may be long or the only one. It works on
 * copies of the meters, so the phase's own figures are not disturbed. Used only on the root.
 */
final class Estimates {
  private static final long LEAST_WAIT_NANOS = 1_000_000_000;

  /** Waiting this many times an estimate's cost keeps estimates to a small share of the run. */
  private static final int WAIT_PER_COST = 250;

  /** A guess at the cost, for the first estimate. */
  private static final long NANOS_PER_CHARE = 2_000;

  private final Worker root;
  private final PhaseLog log;
  private long costNanos;
  private long lastNanos;

  /** Changes whenever answers that are on their way go out of date. */
  private int epoch;

  private boolean mayAsk;

  private record Answer(WorkerReport report, long chares, long steps, long costNanos) {}

  Estimates(Worker root, PhaseLog log) {
    this.root = root;
    this.log = log;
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
    long cost = costNanos > 0 ? costNanos : root.run().catalog().denseChares() * NANOS_PER_CHARE;
    if (mayAsk && root.nanoTime() - lastNanos > Math.max(LEAST_WAIT_NANOS, WAIT_PER_COST * cost)) {
      mayAsk = false;
      int askedIn = epoch;
      root.polls().askAll(new SoFar(), answers -> show(askedIn, answers));
    }
  }

  private record SoFar() implements Polls.Query<Answer> {
    @Override
    public Answer answerAt(Worker worker) {
      return answer(worker);
    }
  }

  private static Answer answer(Worker worker) {
    long began = worker.nanoTime();
    IntSummaryStatistics steps = new IntSummaryStatistics();
    worker
        .router()
        .forEachResident(
            resident -> {
              if (Steps.takesPart(resident)) {
                steps.accept(resident.resumedStep());
              }
            });
    return new Answer(
        worker.metering().copyOfReport(),
        steps.getCount(),
        steps.getSum(),
        worker.nanoTime() - began);
  }

  private void show(int askedIn, List<Answer> answers) {
    if (askedIn != epoch) {
      return;
    }
    long began = root.nanoTime();
    long chares = answers.stream().mapToLong(Answer::chares).sum();
    long steps = answers.stream().mapToLong(Answer::steps).sum();
    // Chares are spread over a few steps, and each is some way into its next.
    int step = chares == 0 ? root.run().firstStep() : (int) (steps / chares) + 1;
    log.estimate(step, began, answers.stream().map(Answer::report).toList());
    lastNanos = root.nanoTime();
    costNanos = lastNanos - began + answers.stream().mapToLong(Answer::costNanos).max().orElse(0);
    mayAsk = true;
  }
}
