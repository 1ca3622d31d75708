package dev.chareot.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportsTest {
  record FixedPhase(
      int step,
      int steps,
      double imbalance,
      double hopBytes,
      double hopsPerByte,
      double maxLinkBytes,
      double broadcastBytes,
      double reductionBytes,
      int migrations,
      long migrationBytes,
      double balanceMs,
      double wallMsPerStep)
      implements Phase {}

  record FixedReport(
      Object result,
      Machine machine,
      int workers,
      long chares,
      int steps,
      double wallMsPerStep,
      List<Phase> phases)
      implements RunReport<Object> {}

  @Test
  void theTableAlignsARowForEachPhaseAndTotalsOtherBytesApart() {
    assertThat(PhaseTable.of(report(null)))
        .contains(
            """
            steps  imbalance       hop-bytes  hops/byte  busiest link  migrations  balance ms  ms/step
             0-40      1.500  12,345,678,901      2.000           101           0         0.0    3.000
            40-50      1.010             500      0.500            20           7        12.5    2.000
            """,
            "broadcasts 420 B, reductions 50 B, migrations 900 B");
  }

  @Test
  void jsonHasWholeBytesAndAnEmptyObjectForNoResult() {
    assertThat(RunJson.of("app", report(null)))
        .containsIgnoringWhitespaces(
            "\"hopBytes\":12345678901,", "\"maxLinkBytes\":101,", "\"result\":{}");
  }

  @Test
  void aResultWithNoJsonFormIsRefusedWithAdvice() {
    assertThatThrownBy(() -> RunJson.of("app", report(new Object())))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("a record or a map");
  }

  private static FixedReport report(Object result) {
    List<Phase> phases =
        List.of(
            new FixedPhase(0, 40, 1.5, 12_345_678_901.2, 2, 100.6, 10, 1, 0, 0, 0, 3),
            new FixedPhase(40, 10, 1.01, 500, 0.5, 20, 2, 1, 7, 900, 12.5, 2));
    return new FixedReport(result, Machine.parse("torus:2x2", 1), 2, 16, 50, 2.5, phases);
  }
}
