package dev.chareot.benchmarks.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Effort;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternedGridTest {
  private static final int STEPS = 6;
  private static final int PASSES_PER_STEP = 256 * 64;

  @Property(tries = 300, seed = "1")
  void everyStepOfEveryPatternHasTheSameTotalWork(
      @ForAll LoadPattern pattern, @ForAll @IntRange(max = 5000) int step) {
    assertThat(IntStream.of(loads(pattern, step)).sum()).isEqualTo(PASSES_PER_STEP);
    assertThat(IntStream.of(loads(pattern, step)).min().orElseThrow()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "EVEN, 64, 0",
    "FIXED, 112, 0",
    "DRIFTING, 112, 31",
    "JUMPING, 112, 3",
    "HOTSPOT, 544, 39",
    "SCATTERED, 560, 0",
    "RAMP, 112, 48"
  })
  void aPatternHasItsPeakAndChangesAsOftenAsItSays(LoadPattern pattern, int peak, int changes) {
    assertThat(IntStream.of(loads(pattern, 799)).max().orElseThrow()).isEqualTo(peak);
    assertThat(changesIn800Steps(pattern)).isEqualTo(changes);
  }

  @Test
  void flickeringChangesInAboutEverySecondStep() {
    assertThat(changesIn800Steps(LoadPattern.FLICKERING)).isBetween(350L, 450L);
  }

  @Test
  void theAnswerDependsOnThePatternButNotOnTheBalancer() {
    PatternedGrid.Totals unbalanced = run("flickering", "none").result();
    assertThat(unbalanced.passes()).isEqualTo((long) STEPS * PASSES_PER_STEP);

    for (String balancer : List.of("topo", "greedy")) {
      RunReport<PatternedGrid.Totals> balanced = run("flickering", balancer);
      assertThat(balanced.phases()).anyMatch(phase -> phase.migrations() > 0);
      assertThat(balanced.result()).isEqualTo(unbalanced);
    }

    PatternedGrid.Totals even = run("even", "none").result();
    assertThat(even.passes()).isEqualTo(unbalanced.passes());
    assertThat(even.checksum()).isNotEqualTo(unbalanced.checksum());
  }

  private static int[] loads(LoadPattern pattern, int step) {
    return IntStream.range(0, LoadPattern.CELLS).map(cell -> pattern.passes(cell, step)).toArray();
  }

  private static long changesIn800Steps(LoadPattern pattern) {
    return IntStream.range(1, 800)
        .filter(step -> !Arrays.equals(loads(pattern, step - 1), loads(pattern, step)))
        .count();
  }

  private static RunReport<PatternedGrid.Totals> run(String pattern, String balancer) {
    Settings settings =
        new Settings()
            .workers(2)
            .steps(STEPS)
            .machine(Machine.parse("torus:4x4", 1))
            .load(LoadSource.DECLARED)
            .balanceEvery(2)
            .effort(Effort.FAST)
            .balancer(Balancers.named(balancer, PatternedGridTest.class.getClassLoader()));
    try (Chareot chareot = Chareot.start(settings)) {
      return chareot.run(new PatternedGrid(), pattern);
    }
  }
}
