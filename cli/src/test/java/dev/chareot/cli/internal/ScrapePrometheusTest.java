package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the shipped configuration, rules and Grafana dashboard to a real Prometheus. */
class ScrapePrometheusTest {
  private static final Path CONFIG =
      Path.of(System.getProperty("chareot.root"), "monitoring", "config");
  private static final String RUN = PublishingProgram.COMMAND + " --machine torus:3x3x3";

  @TempDir Path folder;

  @Test
  void promtoolAcceptsTheConfigurationAndTheAlertsFireWhenTheyShould() throws Exception {
    promtool("", "check", "config", CONFIG.resolve("prometheus.yml").toString());
    promtool("", "test", "rules", "src/test/resources/prometheus/alerts-test.yml");
  }

  @Test
  void everyQueryOfTheDashboardAndEveryMeterOfTheRulesHasData() throws Exception {
    Path program = InstalledPrograms.program("prometheus");
    JsonNode dashboard =
        new ObjectMapper().readTree(CONFIG.resolve("grafana-dashboard.json").toFile());
    List<String> queries = new ArrayList<>(dashboard.findValuesAsText("expr"));
    assertThat(queries).hasSameSizeAs(dashboard.get("panels"));
    String others = dashboard.get("templating") + Files.readString(CONFIG.resolve("alerts.yml"));
    Pattern.compile("chareot_\\w+")
        .matcher(others)
        .results()
        .forEach(name -> queries.add(name.group()));

    try (LiveRun run =
        new LiveRun(RUN + " --steps 2000000000 --run-name", PublishingProgram.HOSTILE)) {
      String address = "127.0.0.1:" + freePort();
      Process prometheus = start(program, address, run.uri());
      try {
        for (String query : queries) {
          await(query)
              .atMost(LiveRun.PATIENCE)
              .pollDelay(Duration.ZERO)
              .ignoreExceptions()
              .until(() -> hasData(ask(address, query)));
        }
        assertThat(ask(address, "{job='chareot', __name__!~'up|scrape_.*|ALERTS.*'}"))
            .isNotEmpty()
            .allMatch(
                series -> series.at("/metric/run").asText().equals(PublishingProgram.HOSTILE));
        promtool(run.metrics(), "check", "metrics");
      } finally {
        prometheus.destroyForcibly().waitFor();
      }
    }
  }

  private Process start(Path program, String address, URI target) throws IOException {
    Files.copy(CONFIG.resolve("alerts.yml"), folder.resolve("alerts.yml"));
    String shipped = Files.readString(CONFIG.resolve("prometheus.yml"));
    assertThat(shipped).contains("127.0.0.1:9464");
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            shipped
                .replace("127.0.0.1:9464", target.getAuthority())
                .replace("scrape_interval: 5s", "scrape_interval: 1s"));
    return new ProcessBuilder(
            program.toString(),
            "--config.file=" + config,
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=" + address)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("prometheus.log").toFile())
        .start();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Fills in Grafana's variables as it would, and returns the series. */
  private static JsonNode ask(String address, String query) throws IOException {
    String filled = query.replace("$run", ".*").replace("$__rate_interval", "1m");
    String encoded = URLEncoder.encode(filled, StandardCharsets.UTF_8);
    String answer = LiveRun.get(URI.create("http://" + address + "/api/v1/query?query=" + encoded));
    return new ObjectMapper().readTree(answer).at("/data/result");
  }

  private static boolean hasData(JsonNode series) {
    return series.findValues("value").stream()
        .anyMatch(value -> !value.get(1).asText().equals("NaN"));
  }

  private static void promtool(String input, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(InstalledPrograms.program("promtool").toString()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
