package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The dashboard's server, its meters, and the files of a watched run. */
class WatchingTest {
  private static final String RUN = PublishingProgram.COMMAND + " --steps 10";
  private static final String HELD = RUN + " --machine torus:3x3 --dashboard-hold";

  @TempDir Path folder;

  @Test
  void theMetersAgreeWithTheJson() throws IOException {
    Path file = folder.resolve("run.json");
    try (LiveRun run = new LiveRun(HELD + " --json", file).held()) {
      JsonNode last = new ObjectMapper().readTree(file.toFile()).at("/phases/1");
      assertThat(run.metric("chareot_imbalance{")).isEqualTo(last.get("imbalance").asDouble());
      assertThat(run.metric("chareot_hop_bytes{"))
          .isCloseTo(last.get("hopBytes").asDouble(), within(0.5));
      assertThat(run.metric("chareot_link_max_bytes{"))
          .isCloseTo(last.get("maxLinkBytes").asDouble(), within(0.5));
      assertThat(run.metric("chareot_migrations_total{"))
          .isEqualTo(last.get("migrations").asDouble());
      assertThat(run.metric("chareot_balancing_seconds_sum{") * 1e3)
          .isCloseTo(last.get("balanceMs").asDouble(), within(1e-3));
      assertThat(run.metric("chareot_entry_calls_total{method=\"Block.halo\""))
          .isEqualTo(96 * 6 * 10);
      assertThat(run.metric("chareot_step_predicted_seconds{") * 1e3)
          .isCloseTo(last.get("predictedStepMs").asDouble(), within(1e-9));
      assertThat(run.metric("chareot_step{")).isEqualTo(10);
      assertThat(run.metric("chareot_run_active{")).isZero();
      assertThat(run.metric("chareot_program_test_tally_total{")).isEqualTo(3);
      assertThat(run.err()).containsOnlyOnce("warning: ");
    }
  }

  @Test
  void theSeriesAreThoseInTheManualWhateverTheSizeOfTheRun() throws IOException {
    String larger = HELD.replace("torus:3x3", "torus:6x6x6").replace("6x4x4", "8x8x8");
    List<String> series = seriesOf(HELD);
    assertThat(seriesOf(larger)).isEqualTo(series);
    String manual =
        Files.readString(Path.of(System.getProperty("chareot.root"), "docs", "monitoring.md"));
    assertThat(series)
        .map(one -> one.replaceAll("(_count|_sum|_max)?\\{.*", ""))
        .filteredOn(name -> !name.startsWith("chareot_program_"))
        .hasSizeGreaterThan(15)
        .allSatisfy(name -> assertThat(manual).contains("`" + name + "`"));
  }

  private static List<String> seriesOf(String command) {
    try (LiveRun run = new LiveRun(command).held()) {
      return run.metrics()
          .lines()
          .filter(line -> line.startsWith("chareot"))
          .map(line -> line.replaceAll(" \\S+$", ""))
          .toList();
    }
  }

  @Test
  void theServerOnlyReadsAndOnlyForListedHosts() throws IOException {
    try (LiveRun run =
        new LiveRun(HELD + " --dashboard-allow-host Node7.example,192.0.2.7:80,2001:db8::7")
            .held()) {
      assertThat(run.uri().getHost()).isEqualTo("127.0.0.1");
      for (String host :
          List.of("localhost:1", "[::1]", "node7.example.", "192.0.2.7:9464", "[2001:db8::7]:1")) {
        assertThat(status(run, "GET /metrics", host)).as(host).isEqualTo(200);
      }
      for (String host : List.of("", "other.example", "localhost.example", "192.0.2.70")) {
        assertThat(status(run, "GET /", host)).as(host).isEqualTo(403);
      }
      assertThat(status(run, "HEAD /", "localhost")).isEqualTo(200);
      assertThat(status(run, "POST /metrics", "localhost")).isEqualTo(405);
      assertThat(status(run, "GET /pictures/99", "localhost")).isEqualTo(404);
      assertThat(status(run, "GET /style.css", "localhost")).isEqualTo(404);
    }
  }

  /** Sends a request to the run's own port, whatever its Host header says. */
  private static int status(LiveRun run, String request, String host) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), run.uri().getPort())) {
      String text = request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
      String answer = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return Integer.parseInt(answer.split(" ", -1)[1]);
    }
  }

  @Test
  void aFailureIsShownWhileThePageIsHeld() {
    try (LiveRun run = new LiveRun(HELD + " --seed 13").held()) {
      assertThat(run.err()).contains("chareot: the program failed");
    }
  }

  @Test
  void aPortInUseIsRefusedBeforeTheRun() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      CommandOutcome outcome = CommandOutcome.of(RUN + " --dashboard " + taken.getLocalPort());
      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.err()).contains("cannot listen on " + taken.getLocalPort(), "in use");
      assertThat(outcome.out()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--dashboard 70000, a port from 0 to 65535",
    "--dashboard localhost, takes PORT or HOST:PORT",
    "--dashboard-hold, needs --dashboard",
    "--dashboard 0 --dashboard-allow-host a/b, is not a host name",
    "--trace-limit 5, needs --trace",
    "--trace t.json --trace-limit 0, from 1 to 2000 MB",
    "--report a.html --json ./a.html, already reads or writes",
    "--report no/such/folder.html, there is no folder"
  })
  void aMistakenFlagIsRefused(String flags, String complaint) {
    CommandOutcome outcome = CommandOutcome.of(RUN + " " + flags);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(complaint);
  }

  @Test
  void refusedInputLeavesAnEarlierReportAlone() throws IOException {
    Path report = Files.writeString(folder.resolve("run.html"), "earlier");
    assertThat(CommandOutcome.of("run stencil --block 0 --report", report).status()).isEqualTo(2);
    assertThat(report).hasContent("earlier");
  }

  @Test
  void aTraceHasTracksArrowsAndMigrations() throws IOException {
    Path json = folder.resolve("run.json");
    Path trace = folder.resolve("trace.json");
    CommandOutcome.of(RUN + " --machine torus:3x3 --trace", trace, "--json", json).succeeded();

    List<JsonNode> events = eventsOf(trace);
    assertThat(withType(events, "M").map(event -> event.at("/args/name").asText()))
        .contains("worker 0", "worker 1", "balancing");
    assertThat(withType(events, "i"))
        .hasSize(new ObjectMapper().readTree(json.toFile()).at("/phases/1/migrations").asInt());
    Map<Long, Double> sent =
        withType(events, "s")
            .collect(
                Collectors.toMap(
                    event -> event.get("id").asLong(), event -> event.get("ts").asDouble()));
    assertThat(withType(events, "f"))
        .hasSize(96 * 6 * 10)
        .allMatch(end -> sent.get(end.get("id").asLong()) <= end.get("ts").asDouble());
  }

  @Test
  void aFullTraceKeepsToItsLimitAndStillHasTheLastBalancing() throws IOException {
    Path trace = folder.resolve("trace.json");
    CommandOutcome outcome =
        CommandOutcome.of(
            PublishingProgram.COMMAND + " --steps 60 --machine torus:3x3 --trace-limit 1 --trace",
            trace);
    assertThat(outcome.succeeded().err()).contains("the trace is full");
    assertThat(Files.size(trace)).isBetween(900_000L, 1_000_000L);
    assertThat(eventsOf(trace)).anyMatch(event -> event.at("/args/step").asInt() == 55);
  }

  private static List<JsonNode> eventsOf(Path trace) throws IOException {
    return new ObjectMapper().readTree(trace.toFile()).findParents("ph");
  }

  private static Stream<JsonNode> withType(List<JsonNode> events, String type) {
    return events.stream().filter(event -> event.get("ph").asText().equals(type));
  }

  @Test
  void aRunThatNobodyWatchesLoadsNeitherMetersNorServer() throws Exception {
    try (OtherJvm run =
        new OtherJvm(folder, List.of("-verbose:class"), "run stencil --chares 2 --steps 1")) {
      assertThat(run.output())
          .contains("dev.chareot.cli.internal.run.RunCommand")
          .doesNotContain(
              "io.micrometer", "io.prometheus", "com.sun.net.httpserver", "monitoring.internal");
    }
  }
}
