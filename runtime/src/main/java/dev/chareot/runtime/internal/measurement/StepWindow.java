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
   * The later half of the steps between two, which has had the earlier half to settle in. It is
   * empty if the workers have kept the times of no two steps there.
   */
  static Optional<StepWindow> laterHalf(int first, int last, List<WorkerTotals> workers) {
    StepTimes all = new StepTimes();
    workers.forEach(worker -> all.merge(worker.times()));
    int stride = all.stride();
    int from = (first + (last - first) / 2 + stride - 1) / stride * stride;
    int to = last / stride * stride;
    if (from >= to || !all.holds(from) || !all.holds(to)) {
      return Optional.empty();
    }
    double scale = NANOS_PER_MS * (to - from);
    double[] busyMs = new double[workers.size()];
    for (int worker = 0; worker < busyMs.length; worker++) {
      StepTimes times = workers.get(worker).times();
      busyMs[worker] = (times.busyNanosAt(to) - times.busyNanosAt(from)) / scale;
    }
    double ms = (double) (all.nanosAt(to) - all.nanosAt(from)) / scale;
    return ms > 0 ? Optional.of(new StepWindow(from, to, ms, busyMs)) : Optional.empty();
  }
}
