package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchBalancingTest {
  @Test
  void aPatternIsTimedBesideItsBaseline(@TempDir Path folder) throws IOException {
    Path json = folder.resolve("bench.json");

    CommandOutcome outcome =
        CommandOutcome.of(
                "bench balancing --rounds 1 --steps 4 --only", "fixed, all steps", "--json", json)
            .succeeded();

    JsonNode results = new ObjectMapper().readTree(json.toFile()).get("results");
    assertThat(results.findValuesAsText("case")).containsExactly("patterns: fixed, all steps");
    assertThat(results.at("/0/measured/median").asDouble()).isPositive();
    assertThat(results.at("/0/baseline/median").asDouble()).isPositive();
    assertThat(outcome.out()).contains("patterns: fixed, all steps");
  }

  @Test
  void aFailedRunIsReportedWithItsOwnMessage() {
    CommandOutcome outcome = CommandOutcome.of("bench balancing --group patterns --program Absent");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err())
        .contains("chareot run Absent even", "there is no program named 'Absent'");
  }

  @ParameterizedTest
  @CsvSource({
    "--rounds 0, --rounds must be",
    "--steps 0, --steps must be",
    "--vertices 1, --vertices must be",
    "--group hubs, there is no group 'hubs'",
    "--group hub --only fixed, no case of balancing",
    "--pattern wavy, there is no load pattern 'wavy'",
    "--class-path ., --class-path needs --program",
    "--config absent.namd, there is no file absent.namd"
  })
  void badFlagsAreRefusedBeforeAnyRun(String flags, String message) {
    CommandOutcome outcome = CommandOutcome.of("bench balancing " + flags);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.out()).isEmpty();
  }
}
