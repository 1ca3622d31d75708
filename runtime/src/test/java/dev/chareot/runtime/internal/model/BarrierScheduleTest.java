package dev.chareot.runtime.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BarrierScheduleTest {
  @Property(seed = "8", tries = 300)
  void pointsAreNumberedInTheOrderOfTheirSteps(
      @ForAll @IntRange(min = -1, max = 12) int every,
      @ForAll @IntRange(max = 12) int checkpointEvery,
      @ForAll @IntRange(max = 50) int firstStep,
      @ForAll @IntRange(max = 120) int lastStep,
      @ForAll boolean folder) {
    BarrierSchedule points =
        new BarrierSchedule(
            StepPlan.open(every).endingAt(lastStep),
            firstStep,
            new CheckpointSchedule(checkpointEvery, folder, folder));
    int seen = 0;
    for (int step = 0; step <= lastStep + 20; step++) {
      boolean due = checkpointEvery > 0 ? step % checkpointEvery == 0 : folder && step == lastStep;
      assertThat(points.checkpointsAt(step)).isEqualTo(due && step > firstStep && step <= lastStep);
      if (points.includes(step)) {
        assertThat(points.stepOf(seen++)).isEqualTo(step);
      }
      assertThat(points.countUpTo(step)).isEqualTo(seen);
    }
  }
}
