package dev.chareot.apps.internal.pagerank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.BareFollower;
import dev.chareot.apps.internal.Runs;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class PageRankTest {
  private static final int PAGES = 120;
  private static final int STEPS = 16;

  @ParameterizedTest
  @MethodSource(Runs.WAYS)
  void matchesASerialIterationAndIsTheSameInEveryRun(Settings settings) {
    String[] arguments = {"--pages=" + PAGES, "--top=" + PAGES, "--chares=7"};
    double[] serial = serialRanks(WebGraphGenerator.of(PAGES, 1));

    PageRank.Result result = Runs.run(settings.steps(STEPS), new PageRank(), arguments).result();

    assertThat(result.top())
        .hasSize(PAGES)
        .isSortedAccordingTo(Comparator.comparingDouble(RankedPage::rank).reversed())
        .allSatisfy(
            page -> assertThat(page.rank()).isCloseTo(serial[page.page() - 1], within(1e-14)));
    assertThat(result.total()).isCloseTo(1, within(1e-12));
    assertThat(result)
        .isEqualTo(Runs.run(Runs.simulated(0).steps(STEPS), new PageRank(), arguments).result());
  }

  @Test
  void findsTheExactRanksOfAWeightedFile(@TempDir Path folder) throws IOException {
    // Page 1 has no way in and 2 and 3 no way out, so r1 = (1 - d + d (1 - r1)) / 3 = 1 / (3 + d).
    Path file =
        Files.writeString(
            folder.resolve("fork.mtx"),
            "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1.0\n1 3 3.0\n");

    PageRank.Result result =
        Runs.run(Runs.simulated(1), new PageRank(), file.toString(), "--damping=0.5", "--top=2")
            .result();

    assertThat(result.top()).extracting(RankedPage::page).containsExactly(3, 2);
    assertThat(result.top().get(0).rank()).isCloseTo((1 + 0.5 * 0.75) / 3.5, within(1e-14));
    assertThat(result.change()).isLessThan(1e-14);
  }

  @ParameterizedTest
  @EnumSource
  void aFollowerNeedsNoFile(BareFollower.Arrival arrival, @TempDir Path folder) throws IOException {
    WebGraph graph = WebGraphGenerator.of(PAGES, 1);
    List<String> lines = new ArrayList<>();
    lines.add("%%MatrixMarket matrix coordinate pattern general");
    lines.add(PAGES + " " + PAGES + " " + graph.links());
    for (int link = 0; link < graph.links(); link++) {
      lines.add((graph.from()[link] + 1) + " " + (graph.to()[link] + 1));
    }
    String[] arguments = {Files.write(folder.resolve("web.mtx"), lines).toString(), "--chares=7"};
    Settings settings = new Settings().workers(1).balanceEvery(2).steps(200);
    PageRank.Result alone = Runs.run(settings, new PageRank(), arguments).result();

    assertThat(BareFollower.run(arrival, settings, new PageRank(), folder, arguments))
        .isEqualTo(alone);
  }

  @ParameterizedTest
  @CsvSource({"--damping=1.5, --damping", "--pages=2000000000, heap", "absent.mtx, no such file"})
  void refusesWhatItCannotRun(String argument, String cause) {
    assertThat(Runs.refusal(new PageRank(), argument)).contains(cause);
  }

  private static double[] serialRanks(WebGraph graph) {
    int[] degrees = new int[PAGES];
    IntStream.of(graph.from()).forEach(page -> degrees[page]++);
    double[] ranks = DoubleStream.generate(() -> 1.0 / PAGES).limit(PAGES).toArray();
    for (int step = 0; step < STEPS; step++) {
      double danglingRank = 0;
      for (int page = 0; page < PAGES; page++) {
        danglingRank += degrees[page] == 0 ? ranks[page] : 0;
      }
      double[] next = new double[PAGES];
      Arrays.fill(next, (0.15 + 0.85 * danglingRank) / PAGES);
      for (int link = 0; link < graph.links(); link++) {
        next[graph.to()[link]] += 0.85 * ranks[graph.from()[link]] / degrees[graph.from()[link]];
      }
      ranks = next;
    }
    return ranks;
  }
}
