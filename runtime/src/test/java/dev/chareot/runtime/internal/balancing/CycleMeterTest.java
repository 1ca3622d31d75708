package dev.chareot.runtime.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class CycleMeterTest {
  private static final int CYCLE = 20;
  private static final StepPlan PLAN = StepPlan.open(2 * CYCLE).repeatingEvery(CYCLE);

  private static double loadOf(int steps, IntToDoubleFunction loadOfStep) {
    Meter meter = Meter.of(PLAN);
    for (int step = 1; step <= steps; step++) {
      meter.addLoad(loadOfStep.applyAsDouble(step));
      meter.endStep(step, PLAN);
    }
    return meter.loadPerStep(steps, PLAN.sampleSteps());
  }

  @Test
  void periodicWorkCountsInFull() {
    assertThat(loadOf(40, step -> step % CYCLE == 1 ? 210 : 10)).isEqualTo(20);
    assertThat(loadOf(40, step -> step % 2 == 0 ? 30 : 10)).isEqualTo(20);
  }

  @Test
  void aStepThatIsSkippedEachCycleDoesNotDragTheOthersDown() {
    assertThat(loadOf(40, step -> step % 4 == 0 ? 0 : 8)).isEqualTo(6);
  }

  @Test
  void aPauseInEachCycleDoesNotCount() {
    assertThat(loadOf(40, step -> step == 5 || step == 33 ? 5000 : 10)).isEqualTo(10);
  }

  @Test
  void aCoreThatIsSlowForMostOfThePhaseDoesNotCount() {
    assertThat(loadOf(40, step -> step > 35 ? 10 : 15)).isEqualTo(10);
  }

  @Test
  void aPhaseShorterThanACycleCountsTheStepsThatItHas() {
    assertThat(loadOf(3, step -> step)).isEqualTo(2);
  }
}
