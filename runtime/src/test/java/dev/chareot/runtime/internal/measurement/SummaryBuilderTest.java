package dev.chareot.runtime.internal.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.runtime.RunSummary;
import dev.chareot.runtime.RunSummary.Bottleneck;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryBuilderTest {
  private static final int MOVE_STEP = 20;

  /** A step's time, and each of two workers' busy time in it. */
  private record StepMs(double wall, double first, double second) {}

  @Test
  void theJvmsWarmUpIsNotCountedAsAGain() {
    RunSummary summary = summarize(new StepMs(50, 45, 45), new StepMs(10, 9, 9), 100, 1);

    assertThat(summary.before()).hasValue(new RunSummary.Stretch(10, 20, 50));
    assertThat(summary.after()).isEqualTo(new RunSummary.Stretch(60, 100, 10));
    assertThat(summary.speedUp()).isCloseTo(1, within(1e-9));
  }

  @Test
  void onlyTheGainInEvennessIsCreditedWhenTheRunAlsoWarmsUp() {
    assertThat(summarize(new StepMs(60, 60, 20), new StepMs(10, 10, 10), 100, 1).speedUp())
        .isCloseTo(1.5, within(1e-9));
  }

  @Test
  void evennessThatTheClockDoesNotShowIsNoGain() {
    assertThat(summarize(new StepMs(15, 15, 5), new StepMs(20, 10, 10), 100, 1).speedUp())
        .isCloseTo(0.75, within(1e-9));
  }

  @Test
  void aLongRunStillKnowsItsFirstSteps() {
    RunSummary summary = summarize(new StepMs(15, 15, 5), new StepMs(10, 10, 10), 100_000, 1);

    assertThat(summary.before()).hasValue(new RunSummary.Stretch(10, 20, 15));
    assertThat(summary.speedUp()).isCloseTo(1.5, within(1e-6));
  }

  @Test
  void theBottleneckIsTheLargestLoss() {
    assertThat(bottleneckOf(new StepMs(10, 9.5, 9.4), 1)).isEqualTo(Bottleneck.COMPUTATION);
    assertThat(bottleneckOf(new StepMs(10, 9.5, 4), 1)).isEqualTo(Bottleneck.IMBALANCE);
    assertThat(bottleneckOf(new StepMs(10, 3, 2), 1)).isEqualTo(Bottleneck.COMMUNICATION);
    assertThat(bottleneckOf(new StepMs(10, 4.8, 4.8), 0.5)).isEqualTo(Bottleneck.SHARED_CORES);
  }

  @Test
  void aRunWithNoStepsHasNoSummary() {
    assertThat(new SummaryBuilder(0).windowUpTo(0, new StepTimes())).isEmpty();
  }

  private static Bottleneck bottleneckOf(StepMs step, double coreShare) {
    return summarize(step, step, 100, coreShare).bottleneck();
  }

  private static RunSummary summarize(StepMs before, StepMs after, int steps, double coreShare) {
    SummaryBuilder builder = new SummaryBuilder(0);
    StepTimes first = new StepTimes();
    StepTimes second = new StepTimes();
    StepMs sum = new StepMs(0, 0, 0);
    for (int step = 1; step <= steps; step++) {
      StepMs next = step <= MOVE_STEP ? before : after;
      sum =
          new StepMs(
              sum.wall() + next.wall(), sum.first() + next.first(), sum.second() + next.second());
      first.mark(step, (long) (sum.wall() * 1e6), sum.first() * 1e6);
      second.mark(step, (long) (sum.wall() * 1e6), sum.second() * 1e6);
      if (step == MOVE_STEP) {
        Optional<StepWindow> window = builder.windowUpTo(step, merged(first, second));
        builder.firstMove(step, window, totals(window.orElseThrow(), coreShare, first, second));
      }
    }
    Optional<StepWindow> last = builder.windowUpTo(steps, merged(first, second));
    return builder.build(last, totals(last.orElseThrow(), coreShare, first, second)).orElseThrow();
  }

  private static StepTimes merged(StepTimes first, StepTimes second) {
    return new LoadMonitor.StepTimesQuery().combine(first.copy(), second);
  }

  private static List<WorkerTotals> totals(
      StepWindow window, double coreShare, StepTimes... workers) {
    WorkerUsage usage = new WorkerUsage(0, coreShare, 0);
    return Stream.of(workers)
        .map(times -> new WorkerTotals(window.busyNanosOf(times), usage, 0))
        .toList();
  }
}
