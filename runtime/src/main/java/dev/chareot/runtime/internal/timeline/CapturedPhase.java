package dev.chareot.runtime.internal.timeline;

import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.List;
import java.util.function.ToIntBiFunction;

/**
 * The workers' logs and the loads of one phase, from which its timeline is made.
 *
 * @param steps 0 if no chare calls {@code sync()}
 * @param vertexOf the vertex in the phase's load graph of a chare that ran on a processor
 * @param loads what each vertex was seen to do in a step, over the whole phase
 * @param declared whether those loads are in the program's own units, and not nanoseconds
 */
public record CapturedPhase(
    int firstStep,
    int steps,
    List<TaskLog> logs,
    ToIntBiFunction<ChareAddress, Integer> vertexOf,
    double[] loads,
    boolean declared) {

  /** The share of the window's tasks that there was room for. */
  double capturedShare() {
    double captured = logs.stream().mapToLong(log -> log.tasks().size()).sum();
    long missed = logs.stream().mapToLong(TaskLog::missed).sum();
    return missed == 0 ? 1 : Math.max(1, captured) / (captured + (double) missed);
  }

  /** The first step that goes into the timeline. */
  int fromStep() {
    return firstStep == 0 && steps > 1 && capturedShare() == 1 ? 1 : firstStep;
  }

  /** The first step after those that go into the timeline. */
  int toStep() {
    int windowEnd = logs.stream().mapToInt(TaskLog::endStep).min().orElseThrow();
    return Math.min(windowEnd, firstStep + Math.max(1, steps));
  }

  double busyNanosPerStep() {
    return logs.stream().mapToDouble(TaskLog::busyNanos).sum() / Math.max(1, steps);
  }
}
