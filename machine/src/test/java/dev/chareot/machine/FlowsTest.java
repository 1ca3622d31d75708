package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tables {@code >} is a tab and {@code /} ends a line. */
class FlowsTest {
  private static final String RING = "# dims 8\n# bandwidth 1000\n# latency 0.25\n";

  /** 2,000 bytes from node 1 to node 3, at 0.5 s: 2 s on the wire, and two hops. */
  private static final double FINISH = 3;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1>3>2000>0.5",
        "  1  3 2000 0.5 more",
        "1 3>2000>0.5 # a note",
        "1,3,2000,0.5",
        "1, 3, 2000, 0.5/,,,",
        "1;3;2000;0,5",
        "\"1\",\"3\",\"2e3\",\"0,5\"",
        "Flows of run 7//Quelle>Ziel>Menge>Beginn/1>3>2000>0.5",
        "start>bytes>dst>src/0.5>2000>3>1",
        "# start>bytes>dst>src/0.5>2000>3>1",
        "# columns: start bytes dst src/0.5>2000>3>1",
        "# each row is src dst bytes start/1 3 2000 0.5 7 8 9",
        ",Source Node,note,To,Size (kB),startTime_ms/9,1,\"a, b\",3,2,500",
        "name src dst size [kB] start time (ms)/halo 1 3 2 500",
        "time>src>src_port>dst>hops>bytes>start/9>1>80>3>>2000>0.5"
      })
  void aTableIsReadAsItIsLaidOut(String table) throws IOException {
    assertThat(play(table)).containsExactly(new double[] {FINISH}, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src>dst>bytes>start>hops/1>3>2000>>2   | 5: the start is missing
          1>3>2000>>2                            | 4: the start is missing
          >3>2000>0.5>2                          | 4: the source is missing
          1 3 2000 0/1>3>>0.5>2                  | 5: the size is missing
          1,3,,0.5                               | 4: the size is missing
          1>3>2000>0/1>3>2 000                   | 5: the size must be a plain number
          1>3>2,000>0.5                          | 4: the size '2,000' is ambiguous
          1;3;2.000;0,5                          | 4: the size '2.000' is ambiguous
          1;3;2000;1,500                         | 4: the start '1,500' is ambiguous
          1,3,2,000,0.5                          | 4: the row has 5 cells between commas
          src dst bytes start hops/1 3 2000 2    | 5: the row has 4 cells between spaces
          src>dst>bytes>hops/1>3>2000>2          | 4: the heading does not name the start
          src>dst>bytes>src>start/1>3>2000>2>0   | 4: the heading names the source twice
          src>dst>bytes>start (h)/1>3>2000>2     | 4: the column 'start (h)' is unclear
          a>b>2000>0.5/1>3>2000>0                | 4: the source must be a plain number
          src>dst>bytes>start                    | ' it holds no flows'
          O>3>2000>0.5                           | 4: the source must be a plain number
          1>3>2000>0.5/total                     | 5: the source must be a plain number
          """)
  void whatCouldBeMisreadIsRefusedWithItsLine(String table, String message) {
    assertThatThrownBy(() -> play(table)).hasMessageContaining("flows.tsv:" + message);
  }

  @Test
  void anyOrderOfColumnsGivesTheSameFinishes() throws IOException {
    Random random = new Random(1);
    Map<String, String> row =
        Map.of("src", "1", "dst", "3", "bytes", "2000", "start", "0.5", "hops", "2", "id", "7");
    List<String> order = new ArrayList<>(row.keySet().stream().sorted().toList());
    for (int trial = 0; trial < 100; trial++) {
      Collections.shuffle(order, random);
      String separator = List.of(">", " ", ",", ";").get(random.nextInt(4));
      String table =
          String.join(separator, order)
              + "/"
              + order.stream().map(row::get).collect(Collectors.joining(separator))
              + "/";

      assertThat(play(table)).as(table).containsExactly(new double[] {FINISH}, within(1e-9));
    }
  }

  private double[] play(String table) throws IOException {
    String text = RING + table.replace('>', '\t').replace('/', '\n');
    Flows flows = Flows.read(Files.writeString(folder.resolve("flows.tsv"), text));
    return flows.machine(Map.of()).network().orElseThrow().play(flows);
  }
}
