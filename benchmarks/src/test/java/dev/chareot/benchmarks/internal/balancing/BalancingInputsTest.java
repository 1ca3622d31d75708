package dev.chareot.benchmarks.internal.balancing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BalancingInputsTest {
  @Test
  void allStepsWeighsEachPhaseByItsLengthAndAddsBalancing() throws IOException {
    JsonNode report =
        new ObjectMapper()
            .readTree(
                """
        {"steps": 40, "wallMsPerStep": 2.5, "phases": [
          {"length": 10, "msPerStep": 8, "balanceMs": 0, "imbalance": 2, "hopBytes": 9000000},
          {"length": 30, "msPerStep": 2, "balanceMs": 20, "imbalance": 1.1, "hopBytes": 3000000}]}
        """);
    TimedRun.Outcome outcome = new TimedRun.Outcome(1, report);

    assertThat(RunMetric.ALL_STEPS.of(outcome)).isEqualTo(4);
    assertThat(RunMetric.SECOND_HALF.of(outcome)).isEqualTo(2.5);
    assertThat(RunMetric.LAST_IMBALANCE.of(outcome)).isEqualTo(1.1);
    assertThat(RunMetric.LAST_HOP_BYTES.of(outcome)).isEqualTo(3);
  }

  @Test
  void theStarAndTheGridHaveAsManyVertices(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("graph");

    SyntheticGraph.STAR.write(6, file);
    assertThat(Files.readAllLines(file))
        .containsExactly("6 5", "2 3 4 5 6", "1", "1", "1", "1", "1");

    SyntheticGraph.GRID.write(6, file);
    assertThat(Files.readAllLines(file))
        .containsExactly("6 7", "2 3", "1 4", "1 4 5", "2 3 6", "3 6", "4 5");
  }

  @Test
  void twoCoresAreTakenFromThoseAllowed() {
    assertThat(CorePair.firstOf("0-63")).contains(new CorePair(0, 1));
    assertThat(CorePair.firstOf("2,8-11")).contains(new CorePair(2, 8));
    assertThat(CorePair.firstOf("5")).isEmpty();
  }
}
