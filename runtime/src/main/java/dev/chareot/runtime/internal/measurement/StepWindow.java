package dev.chareot.runtime.internal.measurement;

import java.util.List;
import java.util.Optional;

/**
 * The measured times of a stretch of steps.
 *
 * @param busyMs each worker's time in chares' code, in one step
 */
record StepWindow(int from, int to, double msPerStep, double[] busyMs) {
  private static final double NANOS_PER_MS = 1e6;

  /**
   * The later half of the steps between two, which has had the earlier half to settle in, as yet
   * without the workers' times. It is empty if the times of no two steps there have been kept.
   *
   * @param all the merged times of all workers
   */
  static Optional<StepWindow> laterHalf(int first, int last, StepTimes all) {
    int stride = all.stride();
    int from = (first + (last - first) / 2 + stride - 1) / stride * stride;
    int to = last / stride * stride;
    if (from >= to || !all.holds(from) || !all.holds(to)) {
      return Optional.empty();
    }
    double ms = (double) (all.nanosAt(to) - all.nanosAt(from)) / (NANOS_PER_MS * (to - from));
    return ms > 0 ? Optional.of(new StepWindow(from, to, ms, new double[0])) : Optional.empty();
  }

  /** The time that one worker was busy in this window. */
  double busyNanosOf(StepTimes worker) {
    return worker.busyNanosAt(to) - worker.busyNanosAt(from);
  }

  StepWindow with(List<WorkerTotals> workers) {
    double scale = NANOS_PER_MS * (to - from);
    double[] times =
        workers.stream().mapToDouble(worker -> worker.windowBusyNanos() / scale).toArray();
    return new StepWindow(from, to, msPerStep, times);
  }
}
