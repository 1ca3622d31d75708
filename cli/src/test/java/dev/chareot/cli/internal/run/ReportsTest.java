package dev.chareot.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.RunSummary;
import java.util.List;
import java.util.Optional;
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
      List<Phase> phases,
      Optional<RunSummary> summary)
      implements RunReport<Object> {}

  @Test
  void theTableAlignsARowForEachPhaseAndEndsWithTheSummary() {
    assertThat(PhaseTable.of(report(null)))
        .contains(
            """
            steps  imbalance       hop-bytes  hops/byte  busiest link  migrations  balance ms  ms/step
             0-40      1.500  12,345,678,901      2.000           101           0         0.0    3.000
            40-50      1.010             500      0.500            20           7        12.5    2.000
            """,
            """
            A step took 30.000 ms (steps 20-40) before balancing, and 2.000 ms (steps 45-50) after.
            Evening out the workers made steps 1.50 times as fast; any further gain may be the JVM's warm-up.
            Balancing held the chares for 13 ms, planned for 80 ms beside the steps, and moved chares once.
            The limit now is the chares' own code, which takes 90% of the workers' time.
            """);
  }

  @Test
  void aRunThatOnlyWarmedUpClaimsNoGain() {
    assertThat(SummaryLines.of(summary(30, 1.01, RunSummary.Bottleneck.IMBALANCE)))
        .contains("Balancing shows no clear gain on the clock; the fall may be the JVM's warm-up.")
        .anyMatch(line -> line.startsWith("The limit now is uneven workers"));
  }

  @Test
  void jsonHasTheSummarysFactsAndTheBytesThatAreNotInHopBytes() {
    assertThat(RunJson.of("app", report(null)))
        .containsIgnoringWhitespaces(
            "\"before\":{\"fromStep\":20,\"toStep\":40,\"msPerStep\":30.0}",
            "\"speedUp\":1.5,",
            "\"heldMs\":12.5,",
            "\"bottleneck\":\"computation\"",
            "\"broadcastBytes\":10,",
            "\"migrationBytes\":900,");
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
    return new FixedReport(
        result,
        Machine.parse("torus:2x2", 1),
        2,
        16,
        50,
        2.5,
        phases,
        Optional.of(summary(30, 1.5, RunSummary.Bottleneck.COMPUTATION)));
  }

  private static RunSummary summary(
      double beforeMs, double speedUp, RunSummary.Bottleneck bottleneck) {
    return new RunSummary(
        Optional.of(new RunSummary.Stretch(20, 40, beforeMs)),
        new RunSummary.Stretch(45, 50, 2),
        speedUp,
        1,
        12.5,
        80,
        false,
        bottleneck,
        1.2,
        0.9,
        1);
  }
}
