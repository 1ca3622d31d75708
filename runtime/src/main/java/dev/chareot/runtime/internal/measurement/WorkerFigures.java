package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.transport.Query;
import java.util.List;

/**
 * A copy of one worker's figures, taken while its phase goes on.
 *
 * @param chares the number of its chares that take steps
 * @param steps the sum of their steps
 * @param costNanos the time that the copy took
 */
public record WorkerFigures(WorkerReport report, long chares, long steps, long costNanos) {
  /** Asks for the figures, with what only a strategy needs or without. */
  record Request(boolean forBalancer) implements Query<LoadMonitor, WorkerFigures> {
    @Override
    public Class<LoadMonitor> protocol() {
      return LoadMonitor.class;
    }

    @Override
    public boolean hasBulkyAnswer() {
      return true;
    }

    @Override
    public WorkerFigures answerAt(LoadMonitor monitor) {
      return monitor.currentFigures(forBalancer);
    }
  }

  /** The mean step that the chares have been resumed at, or the fallback if none takes steps. */
  static int meanStep(List<WorkerFigures> workers, int fallback) {
    long chares = workers.stream().mapToLong(WorkerFigures::chares).sum();
    long steps = workers.stream().mapToLong(WorkerFigures::steps).sum();
    return meanStep(chares, steps, fallback);
  }

  /** The same, from the sums over all workers. */
  public static int meanStep(long chares, long steps, int fallback) {
    // Chares are spread over a few steps, and each is some way into its next.
    return chares == 0 ? fallback : (int) (steps / chares) + 1;
  }

  static List<WorkerReport> reportsOf(List<WorkerFigures> workers) {
    return workers.stream().map(WorkerFigures::report).toList();
  }

  static long longestCostNanos(List<WorkerFigures> workers) {
    return workers.stream().mapToLong(WorkerFigures::costNanos).max().orElse(0);
  }
}
