package dev.chareot.balancers.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VtFilesTest {
  /** Rank 0's file is plain, and rank 1's is Brotli. */
  private static final Path RUN = Path.of("src", "test", "resources", "vt");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "data", "data.1.json.br"})
  void theRanksTasksAndCommunicationsMakeOneGraph(String name) {
    Workload run = Workload.reader(RUN.resolve(name)).phase(1).read();
    LoadGraph graph = run.graph();

    assertThat(IntStream.range(0, 4).mapToDouble(graph::load)).containsExactly(0.5, 1.0, 0.25, 0.0);
    assertThat(IntStream.range(0, 4).filter(graph::isPinned)).containsExactly(2, 3);
    assertThat(run.mapping()).contains(Mapping.of(0, 1, 1, 0));
    assertThat(graph.edges())
        .containsExactly(new Edge(0, 1, 100, 2), new Edge(0, 2, 8, 1), new Edge(3, 1, 4, 1));
    assertThat(graph.coordinates(0)).containsExactly(4, 2);
    assertThat(graph.sizeBytes(0)).isEqualTo(640);
    assertThat(graph.collection(1)).isEqualTo("collection 7");
    assertThat(run.warnings()).hasSize(2);
  }

  @Test
  void theLastPhaseIsTheDefaultThoughARankOnlyRepeatsAnEarlierOne() {
    Workload run = Workload.reader(RUN).read();

    assertThat(run.phase()).hasValue(3);
    assertThat(run.graph().totalLoad()).isEqualTo(2.75);
  }

  @Test
  void aSharedBlockIsNotTheTaskThatHasItsNumber() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("data.0.json"),
            """
            {"phases": [{"id": 0, "tasks": [
              {"entity": {"type": "object", "id": 1}, "node": 0, "time": 2, "user_defined": {"shared_id": 2}},
              {"entity": {"type": "object", "id": 2}, "node": 0, "time": 3},
              {"entity": {"type": "shared_id", "id": 1}, "node": 0, "time": 0}],
            "communications": [
              {"type": "SendRecv", "from": {"id": 1}, "to": {"id": 2}, "bytes": 8},
              {"type": "ReadOnlyShared", "from": {"type": "shared_id", "id": 1},
               "to": {"type": "node", "id": 0}, "bytes": 1e9, "messages": 1},
              {"type": "WriteShared", "from": {"type": "shared_id", "id": 2},
               "to": {"type": "node", "id": 0}, "bytes": 1e9, "messages": 1},
              {"bytes": 16, "messages": 2}]}]}
            """);
    Workload run = Workload.reader(file).read();

    assertThat(run.graph().chares()).isEqualTo(2);
    assertThat(run.graph().edges()).containsExactly(new Edge(0, 1, 8, 1));
    assertThat(String.join("\n", run.warnings()))
        .contains("shared blocks", "(3 entries)", "no sender or receiver");
  }

  @Test
  void aCompressedFileThatIsCutOffIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(RUN.resolve("data.1.json.br"));
    Path file = Files.write(folder.resolve("data.0.json"), Arrays.copyOf(whole, whole.length / 2));

    assertThatThrownBy(Workload.reader(file)::read).hasMessageContaining("whole Brotli stream");
  }

  @Test
  void aPhaseThatARankLacksIsRefused() {
    assertThatThrownBy(Workload.reader(RUN).phase(2)::read)
        .hasMessageContaining("data.1.json.br: there is no phase 2");
    assertThatThrownBy(Workload.reader(RUN).phase(-1)::read).hasMessageContaining("no phase -1");
  }

  @ParameterizedTest
  @CsvSource({
    "data.2.json, rank 1 is missing",
    "data.0.json.br, rank 0 has two files",
    "other.0.json, several runs"
  })
  void anUnclearSetOfFilesIsRefused(String second, String cause) throws IOException {
    Files.copy(RUN.resolve("data.0.json"), folder.resolve("data.0.json"));
    Files.copy(RUN.resolve("data.0.json"), folder.resolve(second));

    assertThatThrownBy(Workload.reader(folder)::read).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "time": 0.5   | "time": -0.5   | 6  | "time" must be a number of at least 0
          "time": 0.5   | "time": 1e308  | 6  | at most 1e100
          "node": 0,    | "rank": 0,     | 6  | "node" is missing
          "bytes": 8.0  | "bytes": "8"   | 12 | "bytes" must be a number
          "id": 1}]}    | "id": 0}]}     | 20 | no "id" of its own
          "id": 1}]}    | "id": 1}       | 21 | cut off
          """)
  void aMalformedFileIsRefusedWithItsLine(String good, String bad, int line, String cause)
      throws IOException {
    Files.writeString(
        folder.resolve("data.0.json"),
        Files.readString(RUN.resolve("data.0.json")).replace(good, bad));

    assertThatThrownBy(Workload.reader(folder)::read)
        .hasMessageContainingAll("data.0.json:" + line + ": ", cause);
  }
}
