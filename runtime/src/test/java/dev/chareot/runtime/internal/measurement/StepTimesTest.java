package dev.chareot.runtime.internal.measurement;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StepTimesTest {
  private static final long MILLISECOND = 1_000_000;

  @Property(seed = "1", tries = 50)
  void aSlowStartIsLeftOutHoweverLongTheRun(@ForAll @IntRange(min = 2, max = 10_000) int steps) {
    StepTimes whole = new StepTimes();
    StepTimes stopsEarly = new StepTimes();
    for (int step = 1; step <= steps; step++) {
      whole.mark(step, (500 + 3L * step) * MILLISECOND, 0);
    }
    stopsEarly.mark(1, MILLISECOND, 0);
    StepTimes merged = new StepTimes();
    merged.merge(whole);
    merged.merge(stopsEarly);
    assertThat(merged.lastStep()).isEqualTo(steps);
    assertThat(merged.secondHalfMsPerStep(0, 0)).isEqualTo(3);
  }

  @Test
  void aSingleStepIsTimedFromTheStart() {
    StepTimes times = new StepTimes();
    times.mark(1, 9 * MILLISECOND, 0);
    assertThat(times.secondHalfMsPerStep(0, 2 * MILLISECOND)).isEqualTo(7);
  }
}
