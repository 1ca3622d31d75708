package dev.chareot.machine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "tux[08-10,20]"             | tux08 tux09 tux10 tux20
          "n[9-11] login,,m[007]"     | n9 n10 n11 login m007
          "r[1-2]n[0-1]-ib"           | r1n0-ib r1n1-ib r2n0-ib r2n1-ib
          [a, "b[1-2]", a]            | a b1 b2 a
          [10.77.0.1, "10.0.0.[1-2]"] | 10.77.0.1 10.0.0.1 10.0.0.2
          ["[::1]", "fe80::2"]        | ::1 fe80::2
          """)
  void aFileNamesEachNodesHostAndSoGivesTheSize(String hosts, String expected) throws IOException {
    assertThat(hostsOf(machine("extends = infiniband\ntopology.hosts = " + hosts)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TUX              | [0, 3]
          tux.example.org. | [0, 3]
          b                | [1]
          b.EXAMPLE.org    | [1]
          b.example.com    | []
          10.0.0.1         | [2]
          10.0.0.2         | []
          10               | [5]
          [0:0:0:0:0:0:0:1]| [4]
          ::2              | []
          """)
  void aShortNameMatchesAQualifiedOneButAnAddressOnlyItself(String host, String nodes)
      throws IOException {
    Machine machine =
        machine(
            "extends = switch\ntopology.hosts = [tux, B.example.org, 10.0.0.1, Tux, \"::1\", 10]");

    assertThat(machine.nodesOf(host)).hasToString(nodes);
  }

  @Test
  void hostsFollowTheListOfAScatteredJobAndStayWithTheirNodes() throws IOException {
    Machine job =
        machine("extends = mesh\ntopology { whole = 100, nodes = [55, 0, 9], hosts = [c, a, b] }");

    assertThat(hostsOf(job)).isEqualTo("a b c");
    assertThat(job.restrictedTo(0, 2).nodesOf("c")).containsExactly(1);
    assertThat(Machine.parse("mesh:2", 1).host(1)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n[1-3]                   | needs a host for each of the 4 nodes, but names 3
          n[4-1]                   | runs backwards
          n[1-4                    | bracket without its partner
          n[a-d]                   | 'a-d' in place of a range
          n[0-999999999999]        | more than the limit of 262,144 names
          a[0-999]b[0-999]c[0-999] | more than the limit of 262,144 names
          a,b,c,d=e                | 'd=e', which is no host name
          ,                        | names no host
          """)
  void aFaultyListIsRefusedWithItsLine(String hosts, String cause) {
    assertThatThrownBy(
            () -> machine("extends = mesh\ntopology { size = 4, hosts = \"" + hosts + "\" }"))
        .hasMessageContainingAll("mine.conf:2: topology.hosts", cause);
  }

  @Test
  void hostsThatNeedQuotesAreToldSo() {
    assertThatThrownBy(() -> machine("extends = mesh\ntopology.hosts = tux[01-16]"))
        .hasMessageContainingAll("mine.conf: 2", "host list in quotes");
    assertThatThrownBy(() -> machine("topology.hosts = [" + "10.0.0.1, ".repeat(200) + "]"))
        .hasMessageContaining("each host in quotes");
  }

  static String hostsOf(Machine machine) {
    return IntStream.range(0, machine.nodes())
        .mapToObj(node -> machine.host(node).orElseThrow())
        .collect(joining(" "));
  }

  private Machine machine(String text) throws IOException {
    return Machine.parse(Files.writeString(folder.resolve("mine.conf"), text).toString(), 1);
  }
}
