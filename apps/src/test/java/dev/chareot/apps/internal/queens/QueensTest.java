package dev.chareot.apps.internal.queens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.Runs;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class QueensTest {
  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void countsTheSolutionsForNineQueens(Settings settings) {
    assertThat(Runs.run(settings, new Queens(), "--size", "9").result())
        .isEqualTo(new Queens.Count(9, 352));
  }

  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void findsTheFirstSolutionInOrderOfColumns(Settings settings) {
    assertThat(Runs.run(settings, new Queens(), "--size", "8", "--first").result())
        .isEqualTo(new Queens.First(8, List.of(0, 4, 7, 5, 2, 6, 1, 3)));
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 1", "2, 3, 0", "3, 6, 0", "6, 0, 4", "6, 6, 4"})
  void countsOnSmallBoardsAtAnyGrain(int size, String grain, long solutions) {
    assertThat(
            Runs.run(Runs.simulated(1), new Queens(), "--size=" + size, "--grain", grain).result())
        .isEqualTo(new Queens.Count(size, solutions));
  }

  @Test
  void saysWhenThereIsNoFirstSolution() {
    assertThat(Runs.run(Runs.simulated(1), new Queens(), "--size", "3", "--first").result())
        .isEqualTo(new Queens.First(3, List.of()));
  }

  @Test
  void prioritiesKeepTheSearchOnTheEarliestBranches() {
    RunReport<Record> report =
        Runs.run(new Settings().workers(1), new Queens(), "--size=12", "--grain=5", "--first");

    // The whole tree has over 20,000 chares in its first five rows.
    assertThat(report.chares()).isLessThan(200);
  }

  @Test
  void refusesABoardTooLargeForItsMasks() {
    assertThat(Runs.refusal(new Queens(), "--size", "32")).contains("from 1 to 31");
  }

  @Test
  void refusesANumberOfSteps() {
    assertThatThrownBy(() -> Runs.run(Runs.simulated(1).steps(5), new Queens()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("--steps");
  }
}
