package dev.chareot.runtime.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.Problem;
import dev.chareot.runtime.internal.balancing.BalancingBudget.Scrutiny;
import dev.chareot.runtime.internal.model.BalancingPolicy;
import dev.chareot.runtime.internal.model.StepPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Plays runs against the budget, with made-up times: a step of even workers takes 10 ms. */
class BalancingBudgetTest {
  private static final double STEP_NANOS = 10e6;
  private static final int CHECK_STEPS = 5;

  private record Started(int step, PlanRequest request) {}

  /**
   * A run of two workers, where the first one's load over the mean is a function of the step and of
   * when it last balanced.
   */
  private static final class Run {
    final List<Started> plans = new ArrayList<>();
    Optional<Effort> effort = Optional.empty();
    Scrutiny scrutiny = Scrutiny.NONE;
    boolean moves = true;
    double quickPlanNanos = 5e6;
    double thoroughPlanNanos = 0.5e9;
    double spentNanos;
    double elapsedNanos;

    int lastPlanStep() {
      return plans.isEmpty() ? 0 : plans.get(plans.size() - 1).step();
    }

    List<Integer> steps() {
      return plans.stream().map(Started::step).toList();
    }

    Run play(int steps, IntToDoubleFunction imbalance) {
      BalancingBudget budget = budget(effort, scrutiny);
      for (int step = 2 * CHECK_STEPS; step < steps; step += CHECK_STEPS) {
        double even = CHECK_STEPS * STEP_NANOS;
        double first = even * imbalance.applyAsDouble(step);
        double slowest = Math.max(first, 2 * even - first);
        elapsedNanos += slowest;
        budget.observe(
            new CheckInterval(
                CHECK_STEPS, (long) slowest, new double[] {first, 2 * even - first}, even));
        Optional<PlanRequest> request =
            budget.nextRequest(step, (long) elapsedNanos, 2 * CHECK_STEPS, steps - step);
        if (request.isPresent()) {
          double wanted =
              request.get().effort() == Effort.FAST ? quickPlanNanos : thoroughPlanNanos;
          double nanos = Math.min(wanted, (double) request.get().timeLimit().toNanos());
          spentNanos += plans.isEmpty() ? 0 : nanos;
          plans.add(new Started(step, request.get()));
          budget.charge(step, new PlanningTime((long) nanos, (long) nanos), 0, moves);
        }
      }
      return this;
    }
  }

  private static BalancingBudget budget(Optional<Effort> effort, Scrutiny scrutiny) {
    BalancingPolicy policy =
        new BalancingPolicy(
            Problem::current, Map.of(), StepPlan.AUTO, 1.05, effort, Duration.ofMinutes(1), 0);
    return new BalancingBudget(policy, scrutiny, 2, 0, PlanRequest.Reason.NEW_MAPPING);
  }

  private static CheckInterval interval(double imbalance) {
    double even = CHECK_STEPS * STEP_NANOS;
    double first = even * imbalance;
    return new CheckInterval(
        CHECK_STEPS, (long) first, new double[] {first, 2 * even - first}, even);
  }

  @Test
  void aJumpInLoadOvertakesAnImprovementAndGetsAQuickPlan() {
    long minute = Duration.ofMinutes(1).toNanos();
    BalancingBudget budget = budget(Optional.empty(), Scrutiny.REGULAR);
    budget.observe(interval(1));
    assertThat(budget.nextRequest(10, 0, 10, 100_000)).isPresent();
    budget.charge(15, new PlanningTime(1, 1), 0, true);
    assertThat(budget.nextRequest(6_000, minute, 10, 100_000).orElseThrow().effort())
        .isEqualTo(Effort.NORMAL);

    for (int check = 0; check < 20; check++) {
      budget.observe(interval(1.06));
    }
    assertThat(budget.isImprovementOvertaken(100_000)).isFalse();
    for (int check = 0; check < 4; check++) {
      budget.observe(interval(1.75));
    }
    assertThat(budget.isImprovementOvertaken(100_000)).isTrue();

    budget.chargeAbandoned(minute / 60);
    assertThat(budget.nextRequest(6_125, minute, 10, 100_000).orElseThrow().reason())
        .isEqualTo(PlanRequest.Reason.UNEVEN_WORKERS);
  }

  @Test
  void aDearPlanForUnevenWorkersDoesNotPutOffTheReview() {
    Run run = new Run();
    run.scrutiny = Scrutiny.REGULAR;
    run.quickPlanNanos = 200e6;

    run.play(600, step -> run.plans.size() == 1 ? 2 : 1);

    assertThat(run.plans)
        .map(plan -> plan.request().reason())
        .startsWith(
            PlanRequest.Reason.NEW_MAPPING,
            PlanRequest.Reason.UNEVEN_WORKERS,
            PlanRequest.Reason.REVIEW);
  }

  @Test
  void aSteadyLossDoesNotOvertakeAnImprovement() {
    BalancingBudget budget = budget(Optional.empty(), Scrutiny.REGULAR);
    assertThat(budget.nextRequest(10, 0, 10, 100_000)).isPresent();
    budget.charge(15, new PlanningTime(1, 1), 0, true);
    budget.observe(interval(1.3));
    assertThat(budget.nextRequest(6_000, (long) 60e9, 10, 100_000).orElseThrow().effort())
        .isEqualTo(Effort.NORMAL);

    for (int check = 0; check < 100; check++) {
      budget.observe(interval(1.3));
    }

    assertThat(budget.isImprovementOvertaken(100_000)).isFalse();
  }

  @Test
  void aMappingThatIsLookedAtOnceGetsNoReviews() {
    Run run = new Run();
    run.scrutiny = Scrutiny.ONCE;

    assertThat(run.play(1_000, step -> 1).steps()).containsExactly(10);
  }

  @Test
  void noPlanIsMadeFromMetersThatWereJustEmptied() {
    BalancingBudget budget = budget(Optional.empty(), Scrutiny.REGULAR);

    budget.phaseBegan(10);

    assertThat(budget.nextRequest(10, 0, 10, 1_000)).isEmpty();
    assertThat(budget.nextRequest(20, 0, 10, 1_000)).isPresent();
  }

  @Test
  void aRunOfEvenWorkersNeverPlans() {
    Random noise = new Random(1);

    assertThat(new Run().play(2_000, step -> 1 + 0.08 * noise.nextDouble(-1, 1)).plans).isEmpty();
    assertThat(new Run().play(100_000, step -> 1).plans).isEmpty();
  }

  @Test
  void aRunThatReviewsStartsWithAQuickMappingAtOnce() {
    Run run = new Run();
    run.scrutiny = Scrutiny.REGULAR;

    Started first = run.play(100, step -> 1).plans.get(0);

    assertThat(first.step()).isEqualTo(10);
    assertThat(first.request().reason()).isEqualTo(PlanRequest.Reason.NEW_MAPPING);
    assertThat(first.request().effort()).isEqualTo(Effort.FAST);
  }

  @Test
  void eachJumpInLoadIsAnsweredAtItsSecondCheck() {
    Run run = new Run();

    run.play(1_000, step -> step > 200 && (step - 1) / 200 * 200 >= run.lastPlanStep() ? 1.75 : 1);

    assertThat(run.steps()).containsExactly(220, 410, 610, 810);
  }

  @Test
  void aSmallExcessThatLastsIsMendedAndSoIsALargeOneThatSwings() {
    assertThat(new Run().play(2_000, step -> 1.04).plans).isNotEmpty();
    assertThat(new Run().play(2_000, step -> step % 10 == 0 ? 1.04 : 0.96).plans).isEmpty();
    assertThat(new Run().play(2_000, step -> step % 10 == 0 ? 1.2 : 0.8).plans).isNotEmpty();
  }

  @Test
  void oneSlowCheckIsNotAJump() {
    assertThat(new Run().play(1_000, step -> step % 100 == 0 ? 2 : 1).plans).isEmpty();
  }

  @Test
  void aRunThatIsAboutToEndIsLeftAlone() {
    assertThat(new Run().play(235, step -> step > 200 ? 1.75 : 1).plans).isEmpty();
  }

  @Test
  void plansThatCannotHelpBecomeRare() {
    Run run = new Run();
    run.effort = Optional.of(Effort.FAST);

    assertThat(run.play(100_000, step -> 1.5).plans).hasSizeBetween(5, 20);
  }

  @Test
  void aLongRunImprovesItsMappingOnceAtEachEffort() {
    Run run = new Run();
    run.scrutiny = Scrutiny.REGULAR;
    run.moves = false;

    run.play(100_000, step -> 1);

    assertThat(
            run.plans.stream()
                .map(plan -> plan.request().effort())
                .filter(effort -> effort != Effort.FAST))
        .containsExactly(Effort.NORMAL, Effort.BEST);
  }

  @Test
  void anImprovementThatRanOutOfTimeIsTriedAgainWithMore() {
    Run run = new Run();
    run.scrutiny = Scrutiny.REGULAR;
    run.thoroughPlanNanos = 5e9;

    List<PlanRequest> requests =
        run.play(100_000, step -> 1).plans.stream()
            .map(Started::request)
            .filter(request -> request.effort() != Effort.FAST)
            .toList();

    assertThat(requests.subList(0, 2)).extracting(PlanRequest::effort).containsOnly(Effort.NORMAL);
    assertThat(requests.get(0).timeLimit()).isLessThan(Duration.ofSeconds(5));
    assertThat(requests.get(1).timeLimit()).isGreaterThan(Duration.ofSeconds(5));
  }

  @Test
  void anEffortThatTheUserChoseIsTheOnlyOne() {
    Run run = new Run();
    run.scrutiny = Scrutiny.REGULAR;
    run.effort = Optional.of(Effort.BEST);

    run.play(100_000, step -> 1.2);

    assertThat(run.plans)
        .hasSizeGreaterThan(2)
        .allMatch(plan -> plan.request().effort() == Effort.BEST);
    assertThat(run.plans)
        .allMatch(plan -> plan.request().timeLimit().equals(Duration.ofMinutes(1)));
  }

  @Property(tries = 60, seed = "17")
  void plansAfterTheFirstKeepToTheShareButForOne(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 400) int planMs,
      @ForAll @IntRange(min = 100, max = 20_000) int steps,
      @ForAll Scrutiny scrutiny) {
    Random noise = new Random(seed);
    double swing = noise.nextDouble();
    Run run = new Run();
    run.scrutiny = scrutiny;
    run.quickPlanNanos = planMs * 1e6;
    run.thoroughPlanNanos = 20 * run.quickPlanNanos;

    run.play(steps, step -> step - run.lastPlanStep() > 10 * swing ? 1 + swing : 1);

    assertThat(run.spentNanos)
        .isLessThanOrEqualTo(BalancingBudget.SHARE * 1.1 * run.elapsedNanos + run.quickPlanNanos);
  }
}
