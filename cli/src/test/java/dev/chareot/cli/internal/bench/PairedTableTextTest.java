package dev.chareot.cli.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chareot.benchmarks.BenchmarkTarget;
import dev.chareot.benchmarks.PairedGroup;
import dev.chareot.benchmarks.PairedResult;
import dev.chareot.cli.internal.output.ResultJson;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PairedTableTextTest {
  private static final List<PairedResult> RESULTS =
      List.of(
          new PairedResult(
              "g: time",
              "s",
              List.of(3.0, 6.0, 4.0),
              List.of(2.0, 2.0, 4.0),
              BenchmarkTarget.atMost(1.15)),
          new PairedResult(
              "g: speed-up", "s", List.of(3.0), List.of(2.0), BenchmarkTarget.atLeast(1.3)),
          new PairedResult("g: hops", "million", List.of(8.0, 9.0), List.of(), null));
  private static final PairedGroup GROUP =
      new PairedGroup(
          "g",
          "What it is.",
          List.of(new PairedGroup.Skipped("g: large", "no data")),
          () -> RESULTS);

  @Test
  void aRowHasBothMediansTheRatioItsRangeAndTheVerdict() {
    assertThat(PairedTableText.of(GROUP, RESULTS))
        .isEqualTo(
            """
        What it is.
        case         median  baseline     unit  ratio  range of rounds         target
        g: time       4.000     2.000        s  2.000   1.000 to 3.000   at most 1.15  missed
        g: speed-up   3.000     2.000        s  1.500   1.500 to 1.500  at least 1.30     met
        g: hops       8.500            million          8.000 to 9.000
        g: large is skipped: no data
        """);
  }

  @Test
  void theJsonHasTheSameFactsAndEverySample() throws IOException {
    JsonNode json =
        new ObjectMapper()
            .readTree(
                ResultJson.of(PairedResultsJson.of("balancing", 3, RESULTS, GROUP.skipped())));

    assertThat(json.at("/results/0"))
        .isEqualTo(
            new ObjectMapper()
                .readTree(
                    """
        {"case": "g: time", "value": 2.0, "unit": "ratio", "lowest": 1.0, "highest": 3.0,
         "target": "at most 1.15", "met": false,
         "measured": {"median": 4.0, "unit": "s", "samples": [3.0, 6.0, 4.0]},
         "baseline": {"median": 2.0, "unit": "s", "samples": [2.0, 2.0, 4.0]}}
        """));
    assertThat(json.at("/results/2").fieldNames())
        .toIterable()
        .doesNotContain("met", "target", "baseline");
    assertThat(json.at("/skipped/0/reason").asText()).isEqualTo("no data");
  }
}
