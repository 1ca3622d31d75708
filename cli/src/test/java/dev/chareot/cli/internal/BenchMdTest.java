package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchMdTest {
  private static final Path SAMPLE = Path.of("../apps/src/test/resources/md/sample/sample.namd");

  @Test
  void aConfigurationIsTimedInAJvmOfItsOwn(@TempDir Path folder) throws IOException {
    Path json = folder.resolve("bench.json");

    CommandOutcome.of(
            "bench md --only chareot --steps 4 --workers 1 --config", SAMPLE, "--json", json)
        .succeeded();

    JsonNode results = new ObjectMapper().readTree(json.toFile()).get("results");
    assertThat(results).hasSize(1);
    assertThat(results.get(0).get("case").asText()).isEqualTo("sample/sample.namd chareot");
    assertThat(results.get(0).get("value").asDouble()).isPositive();
  }

  @Test
  void roundsMustBePositive() {
    CommandOutcome outcome = CommandOutcome.of("bench md --rounds 0 --config", SAMPLE);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("--rounds must be 1 or more");
  }

  @Test
  void aMissingFileIsRefusedBeforeAnyRun() {
    CommandOutcome outcome = CommandOutcome.of("bench md --peers absent.py --config", SAMPLE);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("there is no file absent.py");
    assertThat(outcome.out()).isEmpty();
  }
}
