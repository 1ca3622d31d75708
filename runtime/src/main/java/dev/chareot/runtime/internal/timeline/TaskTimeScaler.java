package dev.chareot.runtime.internal.timeline;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Scales the times of the window's tasks to the whole phase. A few steps are a noisy sample of
 * time, so they give only how a vertex's work is divided among its tasks; the amount comes from its
 * load.
 */
final class TaskTimeScaler {
  private final double[] captured;
  private final double[] wanted;

  /** Takes each vertex's captured nanoseconds, which cover the given number of steps. */
  TaskTimeScaler(CapturedPhase phase, double[] captured, double steps) {
    this.captured = captured;
    wanted = phase.declared() ? splitByDeclaredLoad(phase, captured) : phase.loads().clone();
    Arrays.setAll(wanted, vertex -> wanted[vertex] * steps);
  }

  double nanos(int vertex, double observed) {
    return captured[vertex] == 0 ? 0 : observed / captured[vertex] * wanted[vertex];
  }

  /** The work of a vertex that did none in the window. */
  double uncapturedNanos(int vertex) {
    return captured[vertex] == 0 ? wanted[vertex] : 0;
  }

  /**
   * Divides the measured time by declared load. A vertex that declares none keeps its own share.
   */
  private static double[] splitByDeclaredLoad(CapturedPhase phase, double[] captured) {
    double[] loads = phase.loads();
    double declared = Arrays.stream(loads).sum();
    double all = Math.max(Double.MIN_NORMAL, Arrays.stream(captured).sum());
    double undeclaredFraction =
        IntStream.range(0, loads.length)
            .mapToDouble(v -> loads[v] == 0 ? captured[v] / all : 0)
            .sum();
    double busy = phase.busyNanosPerStep();
    double[] nanos = new double[loads.length];
    Arrays.setAll(
        nanos,
        v ->
            busy
                * (loads[v] == 0
                    ? captured[v] / all
                    : loads[v] / declared * Math.max(0, 1 - undeclaredFraction)));
    return nanos;
  }
}
