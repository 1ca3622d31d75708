package dev.chareot.balancers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.chareot.machine.Machine;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class ProblemTest {
  private final Problem.Builder builder =
      Problem.builder(LoadGraph.builder(4).pin(3).build(), Machine.local(2));

  @Test
  void charesStartInEqualRuns() {
    assertThat(builder.build().current()).isEqualTo(Mapping.of(0, 0, 1, 1));
  }

  @Test
  void hasACurrentMappingOnlyIfOneWasGiven() {
    assertThat(builder.build().hasCurrent()).isFalse();
    assertThat(builder.current(Mapping.of(0, 0, 1, 1)).build().hasCurrent()).isTrue();
  }

  @Test
  void aFreshProblemKeepsOnlyThePinnedCharesPlaces() {
    Problem fresh = builder.pinnedAs(Mapping.of(1, 1, 0, 0)).build();

    assertThat(fresh.current()).isEqualTo(Mapping.of(0, 0, 1, 0));
    assertThat(fresh.hasCurrent()).isFalse();
  }

  @Test
  void aRebuiltProblemKeepsItsProcessorsAndItsDeadline() {
    Problem copy =
        builder.speeds(1, 2).backgrounds(3, 4).timeLimit(Duration.ZERO).build().toBuilder().build();

    assertThat(copy.speed(1)).isEqualTo(2);
    assertThat(copy.background(0)).isEqualTo(3);
    assertThat(copy.outOfTime()).isTrue();
  }

  @Test
  void refusesSpeedsAndBackgroundsThatDoNotFit() {
    assertThatIllegalArgumentException().isThrownBy(() -> builder.speeds(1));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.speeds(1, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.backgrounds(1, -1));
  }

  @Test
  void crossingCostsNothingByDefault() {
    Problem problem = builder.build();

    assertThat(problem.jvms()).isEqualTo(1);
    assertThat(problem.jvmOf(1)).isZero();
    assertThat(problem.crossingCost(0, 1)).isZero();
  }

  @Test
  void aRebuiltProblemKeepsItsOwnCopyOfTheJvms() {
    int[] jvms = {2, 0};
    double[][] costs = {{9, 1, 2}, {3, 9, 4}, {5, 6, 9}};
    Problem problem = builder.jvms(jvms, costs).build().toBuilder().build();
    jvms[0] = 1;
    costs[2][0] = 7;

    assertThat(problem.jvms()).isEqualTo(3);
    assertThat(problem.jvmOf(0)).isEqualTo(2);
    assertThat(problem.crossingCost(0, 1)).isEqualTo(5);
    assertThat(problem.crossingCost(1, 0)).isEqualTo(2);
    assertThat(problem.crossingCost(1, 1)).isZero();
  }

  @Test
  void refusesJvmsAndCrossingCostsThatDoNotFit() {
    for (int[] jvms : new int[][] {{0}, {0, 2}, {-1, 0}}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.jvms(jvms, new double[2][2]))
          .withMessageContaining("2 processors");
    }
    for (double[] row : new double[][] {{0}, {-1, 0}, {Double.NaN, 0}, {1e10, 0}}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.jvms(new int[] {0, 1}, new double[][] {{0, 1}, row}))
          .withMessageContaining("from 0 to 1e9");
    }
  }

  @Test
  void saysWhatIsWrongWithAMapping() {
    assertRefused(Mapping.of(0, 1), "places 2 chares, but there are 4");
    assertRefused(Mapping.of(0, 2, 1, 1), "chare 1 on processor 2");
    assertRefused(Mapping.of(-1, 0, 1, 1), "chare 0 on processor -1");
    assertRefused(Mapping.of(0, 0, 1, 0), "moves pinned chare 3 from processor 1 to 0");
  }

  @Test
  void runsOutOfTimeOnlyUnderALimit() {
    assertThat(builder.build().outOfTime()).isFalse();
    assertThat(builder.timeLimit(ChronoUnit.FOREVER.getDuration()).build().outOfTime()).isFalse();
    assertThat(builder.timeLimit(Duration.ZERO).build().outOfTime()).isTrue();
  }

  @Test
  void refusesALimitBelowPerfectBalance() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.imbalanceLimit(0.05))
        .withMessageContaining("such as 1.05");
  }

  private void assertRefused(Mapping mapping, String fault) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.build().validate(mapping))
        .withMessageContaining(fault);
  }
}
