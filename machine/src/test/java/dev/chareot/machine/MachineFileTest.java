package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MachineFileTest {
  private static final String CLEAN =
      """
      format = 1
      topology { kind = torus, size = 4x4, wrap = [true, false] }
      links.bandwidth = 800 Mbit/s
      links.latency = 1.5 us
      """;

  @TempDir Path folder;

  static Stream<String> sameMachine() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "  \r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.toUpperCase(Locale.ROOT),
        CLEAN.replace("\n", " # a note\n"),
        CLEAN.replace("800 Mbit/s", "\"0.1GB/s\"").replace("1.5 us", "1.5e3ns"),
        CLEAN.replace(" us", " µs"));
  }

  @ParameterizedTest
  @MethodSource("sameMachine")
  void readsAFileAsUsersSaveIt(String text) throws IOException {
    Machine machine = Machine.parse(file(text), 1);

    assertThat(machine.hops(0, 15)).isEqualTo(1 + 3);
    assertThat(machine.network().orElseThrow().pingPongSeconds(100))
        .isCloseTo(2.5e-6, within(1e-15));
  }

  @Test
  void formatOneIsReadInFull() {
    Machine torus = Machine.parse("src/test/resources/machines-v1/torus.conf", 1);
    Machine dragonfly = Machine.parse("src/test/resources/machines-v1/dragonfly.conf", 1);
    Machine cluster = Machine.parse("src/test/resources/machines-v1/cluster.conf", 1);

    assertThat(torus.facts().diameter()).isEqualTo(2 + 3);
    assertThat(torus.network().orElseThrow().pingPongSeconds(1000))
        .isCloseTo((1 + 2 + 3 + 4 + 1200) * 1e-6, within(1e-12));
    assertThat(dragonfly.nodesOf("tux07")).containsExactly(6);
    assertThat(dragonfly.facts().bisectionLinks()).isEqualTo(2);
    assertThat(cluster.name()).isEqualTo("3 JVMs on 2 hosts");
    assertThat(Networks.messageMs(cluster, 0, 4, 1000)).isCloseTo(2 + 1, within(1e-9));
  }

  @Test
  void aFileMayExtendAPresetAndBeGivenASize() throws IOException {
    String path = file("extends = bgl\nlinks.bandwidth = 350 MB/s");

    Machine machine = Machine.parse(path + ":1024", 2);

    assertThat(machine.name()).isEqualTo(path + ":1024");
    assertThat(machine.facts().diameter()).isEqualTo(4 + 4 + 8);
    assertThat(machine.network().orElseThrow().linkBandwidth()).isEqualTo(350e6);
    assertThat(machine.facts().publishedBandwidth()).isEmpty();
  }

  @Test
  void aFileMayListAJobsNodesOrThinATree() throws IOException {
    Machine job =
        Machine.parse(file("extends = torus\ntopology { whole = 10x10, nodes = [55, 0, 9] }"), 1);
    Machine thin = Machine.parse(file("extends = clos\ntopology { size = 48, up-ports = 4 }"), 1);

    assertThat(IntStream.range(0, 3).map(job.allocation().orElseThrow()::place))
        .containsExactlyInAnyOrder(0, 9, 55);
    assertThat(thin.facts().bisectionLinks()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          links.bandwith = 1 GB/s     | :5: links.bandwith is not a setting
          links.bandwidth = 100       | :5: links.bandwidth must be a rate
          links.bandwidth = 100 Mb/s  | :5: links.bandwidth must be a rate
          links.bandwidth = 0 B/s     | :5: links.bandwidth must be above 0
          links.latency = -1 us       | :5: links.latency must be a time
          LINKS.latency = 1 us        | links.latency is set twice
          memory.reuse = 2            | :5: memory.reuse is a share
          memory.registration = glue  | copy, pin, pin-cache, odp
          topology.size = 4x4x4       | topology.wrap needs a true or a false for each
          topology.size = 2000000000  | more than the limit
          topology.radix = 8          | :5: topology.radix is not a setting
          format = 2                  | :5: format must be 1
          extends = cray              | :5: extends must be one of
          links {                     | : 5:
          include "other.conf"        | cannot include
          description = ${HOME}       | substitutions
          """)
  void aFaultNamesItsFileAndCause(String line, String message) throws IOException {
    String path = file(CLEAN + line);

    assertThatThrownBy(() -> Machine.parse(path, 1))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(path, message);
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("mine.conf"), text).toString();
  }
}
