package dev.chareot.runtime.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BarrierScheduleTest {
  @Property(seed = "8", tries = 300)
  void barriersAreNumberedInTheOrderOfTheirSteps(
      @ForAll @IntRange(min = -1, max = 12) int every,
      @ForAll @IntRange(max = 12) int checkpointEvery,
      @ForAll @IntRange(max = 50) int firstStep,
      @ForAll @IntRange(max = 120) int lastStep,
      @ForAll boolean folder) {
    BarrierSchedule barriers =
        new BarrierSchedule(
            StepPlan.open(every).endingAt(lastStep),
            firstStep,
            new CheckpointSchedule(checkpointEvery, folder, folder));
    int seen = 0;
    for (int step = 0; step <= lastStep + 20; step++) {
      boolean due = checkpointEvery > 0 ? step % checkpointEvery == 0 : folder && step == lastStep;
      assertThat(barriers.checkpointsAt(step))
          .isEqualTo(due && step > firstStep && step <= lastStep);
      if (barriers.includes(step)) {
        assertThat(barriers.stepOf(seen++)).isEqualTo(step);
      }
      assertThat(barriers.countUpTo(step)).isEqualTo(seen);
    }
  }
}
