package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NetworkCommandsTest {
  private static final String FLOWS =
      """
      # dims 5 3
      # bandwidth 100
      # latency 0.5
      0\t1\t100\t0\tignored
      0\t1\t300\t0
      7\t7\t100\t2
      """;
  private static final String STENCIL =
      "run stencil --chares 4x4x4 --block 4 --steps 8 --workers 2 --load declared";

  @TempDir Path folder;

  static Stream<String> sameFlows() {
    return Stream.of(
        FLOWS,
        "\uFEFF" + FLOWS.replace("\n", " \r\n\r\n"),
        FLOWS.replace("\t", "  ").toUpperCase(Locale.ROOT),
        "# latency is for each hop\nsrc\tdst\tbytes\tstart\n"
            + FLOWS.replace("dims 5 3", "dims: 5x3"));
  }

  @ParameterizedTest
  @MethodSource("sameFlows")
  void simulateWritesEachFinishInTheOrderOfTheRows(String text) throws IOException {
    Path flows = Files.writeString(folder.resolve("flows.tsv"), text);
    Path out = folder.resolve("finishes");

    JsonNode summary = json("simulate --model fair --out", out, flows);

    assertThat(Files.readAllLines(out)).containsExactly("2.5", "4.5", "2.0");
    assertThat(summary.get("makespanSeconds").asDouble()).isEqualTo(4.5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 15 1 0      | :7: there is no node 15
          0 1.5 1 0     | :7: a node must be a whole number
          0 1 -1 0      | :7: the size must be a plain number
          0 1 1 NaN     | :7: the start must be a plain number
          0 1 1,000 0   | :7: the size
          0,1,1,0       | :7: the source must be a plain number
          '# dims 4'    | :7: dims is given twice
          """)
  void simulateNamesTheLineOfAFault(String row, String message) throws IOException {
    Path flows = Files.writeString(folder.resolve("flows.tsv"), FLOWS + row);

    assertRefused(CommandOutcome.of("simulate", flows), flows + message);
  }

  @Test
  void simulateNeedsAMachineFromSomewhereAndSparesItsInput() throws IOException {
    Path flows = Files.writeString(folder.resolve("flows.tsv"), "0 1 0 0\n");

    assertRefused(CommandOutcome.of("simulate", flows), "# dims");
    assertRefused(
        CommandOutcome.of("simulate --machine atoll --out", flows, flows), "already reads");
    assertThat(json("simulate --machine atoll", flows).get("makespanSeconds").asDouble())
        .isCloseTo(4e-6, within(1e-7));
  }

  @Test
  void machinesDescribesOneAndPrintsAFileThatGivesTheSameMachine() throws IOException {
    Path copy =
        Files.writeString(
            folder.resolve("copy.conf"), CommandOutcome.of("machines bgl --file").out());

    JsonNode described = json("machines", copy + ":32x32x32");

    assertThat(described.get("diameter").asInt()).isEqualTo(48);
    assertThat(described.get("bisectionBytesPerSecond").asDouble()).isEqualTo(2048 * 175e6);
    assertThat(CommandOutcome.of("machines bgl:32x32x32").out())
        .contains("48 hops", "24.001", "2,048 links");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run stencil --registration pin                       | need --machine
          run stencil --machine bgl --registration glue        | copy, pin, pin-cache, odp
          run stencil --machine bgl --processor-speed 0        | above 0
          run stencil --machine bgl --machine-option colour=1  | colour is not a setting
          run stencil --machine bgl:4096 --model fair          | use backlog
          machines xt3:3000                                    | 2112
          bench mapping --max-processors 8                     | 512
          bench registration --only nothing                    | no part
          """)
  void badUsageIsRefused(String line, String cause) {
    assertRefused(CommandOutcome.of(line), cause);
  }

  @Test
  void aRecordingReplaysToTheRunsOwnPredictionAndOnAnyOtherMachine() throws IOException {
    Path recording = folder.resolve("recording");
    JsonNode run =
        json(
            STENCIL + " --machine atoll:4x2 --registration pin --balancer none --record",
            recording);

    JsonNode same = json("map --balancer none --registration pin", recording);
    JsonNode slower = json("compare --balancers greedy --machine ethernet:8", recording);

    double predicted = run.at("/phases/0/predictedStepMs").asDouble();
    assertThat(run.at("/phases/0/peakPinnedBytes").isIntegralNumber()).isTrue();
    assertThat(same.get("predictedStepMs").asDouble()).isPositive().isEqualTo(predicted);
    assertThat(slower.at("/current/predictedOverheadMs").asDouble())
        .isGreaterThan(10 * same.get("predictedOverheadMs").asDouble());
    assertThat(slower.at("/results/0/predictedMoveMs").asDouble()).isPositive();
  }

  @Test
  void aRunInASlurmJobIsRecordedWithItsHostsAndNeedsTheFileNoMore() throws IOException {
    Path tree =
        Files.writeString(
            folder.resolve("topology.conf"),
            "SwitchName=s0 Nodes=n[0-3]\nSwitchName=s1 Nodes=n[4-7]\nSwitchName=s2 Switches=s[0-1]");
    Path recording = folder.resolve("recording");
    CommandOutcome run =
        CommandOutcome.of(
                STENCIL + " --machine-option topology.job=n[2-5] --machine",
                tree,
                "--record",
                recording)
            .succeeded();
    Files.delete(tree);

    JsonNode same = json("compare --balancers greedy", recording);
    JsonNode slower =
        json("compare --balancers greedy --machine-option links.latency=1s", recording);

    assertThat(run.err()).containsOnlyOnce("the Slurm job's 4 of the 8 hosts");
    assertThat(slower.get("processors").asInt()).isEqualTo(4);
    assertThat(slower.at("/current/predictedStepMs").asDouble())
        .isGreaterThan(same.at("/current/predictedStepMs").asDouble() + 1000);
  }

  @Test
  void aRunWithoutAMachinePredictsNothingButCanBeReplayedOnOne() throws IOException {
    Path recording = folder.resolve("recording");

    assertThat(json(STENCIL + " --record", recording).at("/phases/0").has("predictedStepMs"))
        .isFalse();
    assertThat(
            CommandOutcome.of("map --balancer greedy --machine sci:2x2", recording)
                .succeeded()
                .out())
        .contains("predicted ms");

    Files.writeString(recording.resolve("phase-0.timeline"), "damaged");
    assertRefused(CommandOutcome.of("map --machine sci:2x2", recording), "phase-0.timeline");
  }

  @Test
  void aStudyWritesItsTablesItsFiguresAndAPlot() throws Exception {
    Path plot = folder.resolve("plot.svg");

    JsonNode figures = json("bench interconnects --only ping-pong --plot", plot);

    assertThat(figures.at("/results/0/case").asText())
        .isEqualTo("ping-pong latency; bytes 4; atoll");
    assertThat(figures.at("/results/0/value").asDouble()).isCloseTo(4, within(0.1));
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(plot.toFile())
                .getElementsByTagName("polyline")
                .getLength())
        .isEqualTo(8);
  }

  private JsonNode json(String line, Object... more) throws IOException {
    Path file = folder.resolve("out.json");
    CommandOutcome.of(line, Stream.concat(Stream.of(more), Stream.of("--json", file)).toArray())
        .succeeded();
    return new ObjectMapper().readTree(file.toFile());
  }

  private static void assertRefused(CommandOutcome outcome, String cause) {
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(cause);
  }
}
