package dev.chareot.runtime.internal.levels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.measurement.JvmFigures.Flow;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HubFilterTest {
  private static final int CHARES = 1_000;

  private final List<Flow> reports =
      IntStream.range(0, CHARES)
          .mapToObj(source -> new Flow(source, 7, source == 3 ? 500 : 1, 1))
          .toList();

  @Test
  void aTargetThatManyJvmsReportToKeepsOnlyItsHeavyEdges() {
    assertThat(HubFilter.keep(reports, flow -> true, target -> 128, CHARES))
        .containsExactly(reports.get(3));
  }

  @Test
  void aTargetOfFewJvmsOrInTheSameJvmKeepsAllItsEdges() {
    assertThat(HubFilter.keep(reports, flow -> true, target -> 4, CHARES)).isEqualTo(reports);
    assertThat(HubFilter.keep(reports, flow -> false, target -> 128, CHARES)).isEqualTo(reports);
  }

  @Test
  void aSourceThatSendsToEveryChareKeepsOnlyItsHeavyEdges() {
    List<Flow> orders =
        IntStream.range(0, 16 * CHARES)
            .mapToObj(target -> new Flow(0, target, target == 3 ? 500 : 1, 1))
            .toList();

    assertThat(HubFilter.keep(orders, flow -> true, target -> 1, CHARES))
        .containsExactly(orders.get(3));
  }
}
