package dev.chareot.monitoring.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.observation.WorkerSample;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StepTimeSeriesTest {
  private static final long STEP_NANOS = 2_000_000;
  private static final long BALANCING_NANOS = 500_000_000;

  private record Sample(
      int worker,
      long periodNanos,
      int queueDepth,
      List<MethodTime> methods,
      Deliveries local,
      Deliveries fromOtherWorkers,
      int step,
      long stepNanos,
      int stepStride,
      long[] stepEndNanos)
      implements WorkerSample {}

  @Property(tries = 40, seed = "3")
  void balancingIsLeftOutOfEveryPointHoweverTheSeriesIsThinned(
      @ForAll @IntRange(min = 4, max = 1_000_000) int steps,
      @ForAll @IntRange(min = 1, max = 500) int period) {
    StepTimeSeries series = new StepTimeSeries();
    series.add(sample(steps / 3, period, 0));
    for (int step = period; step < steps; step += period) {
      series.balanced(step, BALANCING_NANOS / 1e6);
    }
    series.add(sample(steps, period, 0));
    series.add(sample(steps / 2, period, STEP_NANOS / 2));

    StepTimeSeries.Points points = series.points(true);
    assertThat(points.ms().length).isBetween(Math.min(steps - 1, 500), 1024);
    assertThat(points.ms()).containsOnly(2f);
    assertThat(series.recentMs()).isEqualTo(2);
  }

  @Test
  void thereIsNoPaceBeforeAnyStep() {
    assertThat(new StepTimeSeries().recentMs()).isNaN();
  }

  /** From a worker that ends each step some time before the slowest. */
  private static Sample sample(int steps, int period, long leadNanos) {
    int stride = Math.max(1, 2 * Integer.highestOneBit(steps / 1024));
    long[] ends = new long[steps / stride + 1];
    for (int i = 1; i < ends.length; i++) {
      long step = (long) i * stride;
      ends[i] = step * STEP_NANOS + (step - 1) / period * BALANCING_NANOS - leadNanos;
    }
    return new Sample(0, 0, 0, List.of(), null, null, steps, 0, stride, ends);
  }
}
