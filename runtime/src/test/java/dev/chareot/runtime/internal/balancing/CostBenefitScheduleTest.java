package dev.chareot.runtime.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.internal.measurement.PhaseOutlook;
import dev.chareot.runtime.internal.model.BarrierSchedule;
import dev.chareot.runtime.internal.model.CheckpointSchedule;
import dev.chareot.runtime.internal.model.StepPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class CostBenefitScheduleTest {
  private static final double STEP_MS = 10;
  private static final double CHEAP_MS = 1;
  private static final StepPlan PLAN = StepPlan.open(StepPlan.AUTO).endingAt(1000);

  private final List<Integer> stops = new ArrayList<>();
  private final List<Integer> balancings = new ArrayList<>();

  private IntToDoubleFunction stepMs = step -> STEP_MS;

  /** What the loads would be at a step, given the step of the last balancing. */
  private interface Drift {
    double imbalance(int step, int balancedStep);
  }

  /** Plays a run in which every plan is perfect. */
  private void play(StepPlan plan, boolean timed, double balanceMs, Drift drift) {
    Score perfect = Score.of(LoadGraph.builder(0).build(), Machine.local(1), Mapping.of());
    CostBenefitSchedule payback = new CostBenefitSchedule(plan, 1.05, timed);
    int balancedStep = 0;
    for (int step = plan.shortestPhase(); step < plan.lastStep(); ) {
      assertThat(
              new BarrierSchedule(plan, 0, new CheckpointSchedule(0, false, false))
                  .mayBalanceAt(step))
          .isTrue();
      stops.add(step);
      boolean due =
          payback.isDue(
              new PhaseOutlook(
                  step, stepMs.applyAsDouble(step), drift.imbalance(step, balancedStep), 0));
      if (due) {
        payback.planned(() -> perfect);
        balancings.add(step);
        balancedStep = step;
      }
      step += payback.stepsToNextStop(due ? balanceMs : CHEAP_MS);
    }
  }

  @Test
  void aSteadyRunIsBalancedOnceAndStopsEverLessOften() {
    play(PLAN, true, 100, (step, balanced) -> 1.01);

    assertThat(balancings).containsExactly(20);
    assertThat(stops).containsExactly(20, 40, 80, 160, 320, 480, 640, 800, 960);
  }

  @Test
  void aJumpInLoadIsBalancedAtTheNextStop() {
    play(PLAN, true, 100, (step, balanced) -> step >= 300 && balanced < 300 ? 2 : 1);

    assertThat(balancings).containsExactly(20, 320);
  }

  @Test
  void aDearBalancingWaitsUntilItsGainHasLasted() {
    play(
        PLAN,
        true,
        2000,
        (step, balanced) -> step == 320 || (step >= 600 && balanced < 600) ? 2 : 1);

    assertThat(balancings).hasSize(2);
    assertThat(balancings.get(1))
        .isEqualTo(stops.stream().filter(step -> step >= 600).toList().get(2));
  }

  @Test
  void aJumpIsLeftAloneIfTooFewStepsRemainToRepayIt() {
    play(PLAN.endingAt(322), true, 100, (step, balanced) -> step >= 300 ? 2 : 1);

    assertThat(balancings).containsExactly(20);
  }

  @Test
  void aDearerStrategyRunsLessOftenUnderTheSameDrift() {
    Drift drift = (step, balanced) -> 1 + 0.005 * (step - balanced);
    play(PLAN, true, 20, drift);
    int cheap = balancings.size();
    balancings.clear();
    play(PLAN, true, 1000, drift);

    assertThat(balancings.size()).isBetween(2, cheap / 3);
  }

  @Test
  void aPlanFromTimesOfUncompiledCodeIsMendedWhateverItCosts() {
    play(PLAN, true, 100_000, (step, balanced) -> balanced <= 20 ? 1.25 : 1.01);

    assertThat(balancings).containsExactly(20, 40);
  }

  @Test
  void plansAreMendedForAsLongAsCompilationSpeedsTheStepsUp() {
    stepMs = step -> STEP_MS * Math.max(1, 60.0 / step);

    play(PLAN, true, 100_000, (step, balanced) -> 1.12);

    assertThat(balancings).containsExactly(20, 40, 60);
  }

  @Test
  void noiseThatNoPlanRemovesIsNotChased() {
    play(PLAN, true, 20, (step, balanced) -> 1.09);

    assertThat(balancings).hasSize(2);
  }

  @Test
  void declaredLoadsGiveTheSameStepsWhateverTheClockSays() {
    Drift drift = (step, balanced) -> 1 + 0.005 * (step - balanced);
    play(PLAN, false, 1, drift);
    List<Integer> quick = List.copyOf(balancings);
    balancings.clear();
    play(PLAN, false, 10_000, drift);

    assertThat(balancings).isEqualTo(quick).hasSizeGreaterThan(2);
  }

  @Test
  void stopsOnlyAfterWholeCycles() {
    play(PLAN.repeatingEvery(7), true, 100, (step, balanced) -> 1 + 0.005 * (step - balanced));

    assertThat(stops).startsWith(28).allMatch(step -> step % 7 == 0);
  }
}
