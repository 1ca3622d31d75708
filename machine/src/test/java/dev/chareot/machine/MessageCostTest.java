package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageCostTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          processor.send=1 s,processor.receive=2 s,links.latency=4 s,node.latency=8 s | 15
          links.bandwidth=100 B/s                                                     | 10
          links.bandwidth=100 B/s,links.packet-payload=300 B,links.packet-header=50 B | 12
          links.bandwidth=100 B/s,node.bandwidth=50 B/s                               | 20
          links.bandwidth=100 B/s,processor.copy=200 B/s                              | 10
          links.bandwidth=100 B/s,processor.copy=25 B/s                               | 40
          links.latency=1 s,processor.send=2 s,protocol.eager-limit=1000 B            | 3
          links.latency=1 s,processor.send=2 s,protocol.eager-limit=999 B             | 9
          protocol.pio=100 B/s,protocol.dma-setup=11 s                                | 10
          protocol.pio=100 B/s,protocol.dma-setup=9 s                                 | 9
          memory.registration=pin,memory.pin=1 s,memory.pin-rate=1 kB/s               | 4
          memory.registration=pin-cache,memory.lookup=1 s                             | 2
          memory.registration=copy,memory.copy=100 B/s                                | 10
          memory.registration=odp                                                     | 0
          """)
  void aThousandBytesToANeighbourTake(String settings, double seconds) {
    assertThat(Networks.with("mesh:2", settings.split(",", -1)).pingPongSeconds(1000))
        .isCloseTo(seconds, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"backlog", "fair"})
  void aNodesWayIntoTheNetworkIsSharedByAllItsLinks(String model) throws IOException {
    Network network =
        Networks.with("torus:3", "node.bandwidth=100 B/s", "links.contention=" + model);

    double[] finishes = network.play(flows("0 1 100 0", "0 2 100 0"));

    assertThat(finishes[1]).isCloseTo(2, within(1e-9));
  }

  @Test
  void fairSharingGivesWhatOneFlowCannotUseToTheOthers() throws IOException {
    Network line = Networks.with("mesh:3", "links.bandwidth=300 B/s", "links.contention=fair");

    // Three flows hold the long one to 100 B/s on the second link, which leaves 200 on the first.
    double[] finishes = line.play(flows("0 2 100 0", "1 2 100 0", "1 2 100 0", "0 1 500 0"));

    assertThat(finishes).containsExactly(new double[] {1, 1, 1, 2}, within(1e-9));
  }

  @Test
  void aSmallMessagePassesALargeOneAndDelaysTheNext() throws IOException {
    Network line = Networks.with("mesh:2", "links.bandwidth=100 B/s");

    double[] finishes = line.play(flows("0 1 10000 0", "0 1 100 0", "0 1 10000 0"));

    assertThat(finishes).containsExactly(new double[] {100, 1, 201}, within(1e-9));
  }

  @Test
  void aWaitOnOneLinkIsNotCarriedToTheNext() throws IOException {
    Network line = Networks.with("mesh:3", "links.bandwidth=100 B/s");

    double[] finishes = line.play(flows("0 1 400 0", "0 2 100 0", "1 2 100 0"));

    assertThat(finishes).containsExactly(new double[] {4, 5, 2}, within(1e-9));
  }

  @Test
  void aFlowsCellsMayBeQuoted() throws IOException {
    Network line = Networks.with("mesh:2", "links.bandwidth=100 B/s");

    assertThat(line.play(flows("\"0\"\t\"1\"\t\"300\"\t\"0\"")))
        .containsExactly(new double[] {3}, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"'#N/A\t1\t100\t0', #N/A", "'0\t1\t1 048 576\t0', 1 048 576"})
  void aCellThatASpreadsheetSpoiltIsNeitherACommentNorSeveralColumns(String row, String cell) {
    assertThatThrownBy(() -> flows("0 1 100 0", row))
        .hasMessageContainingAll(":2:", "'" + cell + "'");
  }

  private Flows flows(String... rows) throws IOException {
    return Flows.read(Files.write(folder.resolve("flows.tsv"), List.of(rows)));
  }
}
