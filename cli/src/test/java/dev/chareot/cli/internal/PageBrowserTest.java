package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the live page and the reports in Chromium. */
class PageBrowserTest {
  private static final String RUN = PublishingProgram.COMMAND + " --machine torus:3x3x3";
  private static final String CANVAS = "#machine-view canvas";
  private static final int WIDE = 1400;
  private static final int NARROW = 380;
  private static final List<String> KEYS =
      List.of(
          "imbalance",
          "hopBytes",
          "hopsPerByte",
          "maxLinkBytes",
          "predictedStepMs",
          "migrations",
          "balanceMs");

  @TempDir static Path folder;
  private static Browser browser;
  private static Path report;
  private static JsonNode json;

  @BeforeAll
  static void startAndRun() throws IOException {
    browser = new Browser();
    report = folder.resolve("run.html");
    Path file = folder.resolve("run.json");
    CommandOutcome.of(
            RUN + " --steps 15 --report",
            report,
            "--json",
            file,
            "--run-name",
            PublishingProgram.HOSTILE,
            "--record",
            folder.resolve("recording"))
        .succeeded();
    json = read(file);
  }

  @AfterEach
  void nothingWentWrongInTheConsole() {
    assertThat(browser.errors()).isEmpty();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theReportShowsTheFiguresOfTheJsonAndLoadsNothing() {
    open(report, WIDE, "Finished");

    assertShows(json);
    assertThat(browser.text("#tiles [data-key=imbalance]"))
        .isEqualTo(String.format(Locale.ROOT, "%.2f", json.at("/phases/2/imbalance").asDouble()));
    assertThat(browser.figures("#program", "test.level")).containsExactly(2.5);
    assertThat(browser.texts("#methods td:first-child")).contains("Block.halo");
    assertThat(browser.texts("#chares tbody tr")).hasSize(20);
    assertThat(browser.script("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }

  @Test
  void theHeldPageShowsTheFiguresOfTheJson() throws IOException {
    Path file = folder.resolve("held.json");
    try (LiveRun run = new LiveRun(RUN + " --steps 15 --dashboard-hold --json", file).held()) {
      browser.open(run.uri(), WIDE);
      browser.awaitText("#status", "Finished");
      assertShows(read(file));
    }
  }

  @Test
  void theLivePageFollowsARunThatIsNeverBalancedAndNoticesItsEnd() {
    String unbalanced = RUN.replace("greedy", "none") + " --steps 2000000000";
    try (LiveRun run = new LiveRun(unbalanced)) {
      browser.open(run.uri(), WIDE);
      browser.awaitText("#status", "Running");
      String progress = browser.text("#progress");
      browser.awaitText("#phases", "so far");
      await().atMost(LiveRun.PATIENCE).until(() -> !browser.text("#progress").equals(progress));
      await().atMost(LiveRun.PATIENCE).until(() -> browser.pixels(CANVAS) != 0);
    }
    await()
        .atMost(LiveRun.PATIENCE)
        .until(() -> browser.text("#status").matches("Disconnected|Failed"));
  }

  @Test
  void aClickListsTheCharesOfTheProcessorUnderIt() {
    open(report, WIDE, "Finished");
    browser.click("button[value=slices]");
    browser.pixels(CANVAS);
    String middle = "node (1, 1, 1)";
    // Three planes lie in a row, so the middle of the canvas is the middle of the machine.
    browser.pointAt(CANVAS, 0, 8).click().perform();

    browser.awaitText("#processor-place", middle);
    int listed = browser.texts("#processor-chares tbody tr").size();
    assertThat(browser.text("#processor-facts")).startsWith(listed + " chare");
    assertThat(browser.texts("#processor-chares td:first-child"))
        .isNotEmpty()
        .allMatch(name -> name.matches("Block\\[\\d, \\d, \\d]"));

    browser.click("#chares button");
    browser.awaitText("#processor-chares", browser.text("#chares td"));
    browser.click("button[value=solid]");
    browser.pixels(CANVAS);
    browser.pointAt(CANVAS, 0, 0).click().perform();
    browser.awaitText("#processor-place", middle);
  }

  @Test
  void everyControlChangesTheDrawing() {
    open(report, WIDE, "Finished");
    List<Runnable> controls =
        List.of(
            () -> {},
            () ->
                browser
                    .pointAt(CANVAS, 0, 0)
                    .clickAndHold()
                    .moveByOffset(60, 20)
                    .release()
                    .perform(),
            () -> browser.click("button[value=links]"),
            () -> browser.click("button[value=slices]"),
            () -> browser.click("#phase option[value='0']"),
            () -> browser.click("#theme"));
    List<Long> drawings = new ArrayList<>();
    for (Runnable control : controls) {
      control.run();
      drawings.add(browser.pixels(CANVAS));
    }
    assertThat(drawings).doesNotHaveDuplicates().doesNotContain(0L);
  }

  @Test
  void anyBalancingCanBeSeenBeforeAndAfter() {
    open(report, WIDE, "Finished");
    browser.click("#balancing option[value='1']");
    browser.awaitText(
        "#balancing-price", "At step 5, balancing moved " + json.at("/phases/1/migrations"));
    assertThat(browser.figures("#balancing-table", "hopBytes"))
        .isEqualTo(column(json.get("phases"), "hopBytes").subList(0, 2));
    assertThat(browser.texts("#hop-histogram .bin > span")).containsExactly("0", "1", "2", "3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--machine mesh:5x3 --cores-per-node 2",
        "--machine torus:2x3x2x2x2",
        "--machine myrinet:40",
        "--chaos 3"
      })
  void everyKindOfMachineIsDrawnOnANarrowScreen(String machine) {
    Path file = folder.resolve("machine.html");
    CommandOutcome.of(PublishingProgram.COMMAND + " --steps 10 " + machine + " --report", file)
        .succeeded();
    open(file, NARROW, "Finished");
    assertThat(browser.pixels(CANVAS)).isNotZero();
    assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(NARROW);
  }

  @Test
  void aFailedRunHasAReportAndItsWordsStayText() {
    Path file = folder.resolve("failed.html");
    CommandOutcome outcome =
        CommandOutcome.of(
            RUN + " --steps 10 --seed 13 --report", file, "--run-name", PublishingProgram.HOSTILE);
    assertThat(outcome.status()).isEqualTo(1);
    open(file, WIDE, "Failed");
    for (String place : List.of("#name", "#failure", "#warnings", "#program")) {
      assertThat(browser.text(place)).contains(PublishingProgram.HOSTILE);
    }
    assertThat(browser.texts("#name *, #failure *, #warnings *")).isEmpty();
    assertThat(browser.figures("#phases", "hopBytes")).isNotEmpty();
  }

  @Test
  void aRunThatASignalEndsHasAReportAndATrace() throws Exception {
    Path file = folder.resolve("interrupted.html");
    Path trace = folder.resolve("interrupted.json");
    try (OtherJvm run =
        new OtherJvm(
            folder,
            List.of(),
            RUN + " --steps 2000000000 --dashboard 0 --trace-limit 1 --report",
            file,
            "--trace",
            trace)) {
      URI state = run.awaitDashboard().resolve("state");
      await().atMost(LiveRun.PATIENCE).until(() -> LiveRun.get(state).contains("\"number\":1"));
    }
    open(file, WIDE, "Interrupted");
    assertThat(browser.figures("#phases", "hopBytes")).hasSizeGreaterThan(1);
    assertThat(read(trace).findValuesAsText("name")).contains("Block.halo");
  }

  @Test
  void aComparisonShowsTheFiguresOfTheJson() throws IOException {
    Path file = folder.resolve("compare.html");
    Path scores = folder.resolve("compare.json");
    CommandOutcome.of(
            "compare --balancers greedy,none --phase 0",
            folder.resolve("recording"),
            "--report",
            file,
            "--json",
            scores)
        .succeeded();
    browser.open(file.toUri(), WIDE);

    assertThat(browser.texts("#mappings h2")).containsExactly("(current)", "greedy", "none");
    for (String key : KEYS) {
      assertThat(browser.figures("#scores tr:is(:nth-child(2), :nth-child(3))", key))
          .isEqualTo(column(read(scores).get("results"), key));
    }
    assertThat(browser.pixels("#mappings .card:nth-child(2) canvas"))
        .isNotZero()
        .isNotEqualTo(browser.pixels("#mappings canvas"));
  }

  private static void open(Path file, int width, String status) {
    browser.open(file.toUri(), width);
    browser.awaitText("#status", status);
  }

  private static void assertShows(JsonNode run) {
    JsonNode phases = run.get("phases");
    for (String key : KEYS) {
      assertThat(browser.figures("#phases", key)).as(key).hasSize(3).isEqualTo(column(phases, key));
    }
    for (String key : List.of("imbalance", "hopBytes", "maxLinkBytes", "predictedStepMs")) {
      assertThat(browser.figures("#tiles", key)).containsExactly(phases.get(2).get(key).asDouble());
    }
    for (String key : List.of("processors", "workers", "chares", "wallMsPerStep")) {
      assertThat(browser.figures(":is(header, #tiles)", key))
          .containsExactly(run.get(key).asDouble());
    }
    assertThat(browser.figures("#links", "bytes").get(0))
        .isCloseTo(phases.at("/2/maxLinkBytes").asDouble(), within(0.5));
  }

  private static List<Double> column(JsonNode rows, String key) {
    return rows.findValues(key).stream().map(JsonNode::asDouble).toList();
  }

  private static JsonNode read(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }
}
