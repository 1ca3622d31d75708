package dev.chareot.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedResultTest {
  @Test
  void theValueIsTheRatioOfMediansAndTheRangeIsOverPairs() {
    PairedResult result =
        new PairedResult("case", "s", List.of(9.0, 2.0, 3.0), List.of(3.0, 4.0, 2.0), null);

    assertThat(result.median()).isEqualTo(3);
    assertThat(result.baselineMedian()).isEqualTo(3);
    assertThat(result.value()).isEqualTo(1);
    assertThat(result.lowest()).isEqualTo(0.5);
    assertThat(result.highest()).isEqualTo(3);
  }

  @Test
  void withoutABaselineTheValueIsTheMedianItself() {
    PairedResult result =
        new PairedResult("case", "s", List.of(8.0, 1.0, 2.0, 4.0), List.of(), null);

    assertThat(result.value()).isEqualTo(3);
    assertThat(result.lowest()).isEqualTo(1);
    assertThat(result.highest()).isEqualTo(8);
  }

  @Property(tries = 100, seed = "1")
  void theValueLiesWithinTheRangeOfRounds(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 9) int rounds) {
    Random random = new Random(seed);
    PairedResult result =
        new PairedResult(
            "case",
            "s",
            random.doubles(rounds, 1, 9).boxed().toList(),
            random.doubles(rounds, 1, 9).boxed().toList(),
            null);

    assertThat(result.value()).isBetween(result.lowest(), result.highest());
  }

  @Test
  void samplesThatDoNotPairAreRefused() {
    assertThatThrownBy(() -> new PairedResult("case", "s", List.of(1.0), List.of(1.0, 2.0), null))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @CsvSource({"0.9999, true, true, false", "1, true, false, true", "1.0001, false, false, true"})
  void aTargetJudgesTheUnroundedFigure(
      double figure, boolean atMost, boolean under, boolean atLeast) {
    assertThat(BenchmarkTarget.atMost(1).isMetBy(figure)).isEqualTo(atMost);
    assertThat(BenchmarkTarget.under(1).isMetBy(figure)).isEqualTo(under);
    assertThat(BenchmarkTarget.atLeast(1).isMetBy(figure)).isEqualTo(atLeast);
  }
}
