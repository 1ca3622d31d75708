package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PresetsTest {
  private static final long LONG_MESSAGE = 16 << 20;

  static List<String> realMachines() {
    return Machine.presets().subList(Machine.presets().indexOf("bgl"), Machine.presets().size());
  }

  @ParameterizedTest
  @MethodSource("realMachines")
  void aPingPongGivesThePublishedFigures(String preset) {
    Machine machine = Machine.parse(preset, 1);
    Network network = machine.network().orElseThrow();
    MachineFacts facts = machine.facts();

    assertThat(LONG_MESSAGE / network.pingPongSeconds(LONG_MESSAGE))
        .isCloseTo(facts.publishedBandwidth().orElseThrow(), withinPercentage(10));
    if (facts.publishedLatency().isPresent()) {
      assertThat(network.pingPongSeconds(0))
          .isCloseTo(facts.publishedLatency().getAsDouble(), withinPercentage(10));
    } else {
      assertThat(Machine.presetFile(preset)).containsPattern("[Nn]o (ping-pong )?latency");
    }
  }

  @ParameterizedTest
  @MethodSource("realMachines")
  void everyFigureSaysWhereItIsFrom(String preset) {
    assertThat(Machine.presetFile(preset).lines().filter(line -> line.matches(".* = [0-9.]+ .*")))
        .isNotEmpty()
        .allMatch(line -> line.contains(" # "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "torus:4x3x2",
        "mesh:5x2",
        "rings:4x3",
        "switch:7",
        "clos:150",
        "xt3:30",
        "dragonfly:5",
        "dragonfly:72",
        "dragonfly:200",
        "slingshot:40",
        "slingshot:1100"
      })
  void theFactsAreThoseOfAllRoutes(String spec) {
    Machine machine = Machine.parse(spec, 1);
    int nodes = machine.nodes();
    int[] hops =
        IntStream.range(0, nodes * nodes).map(n -> machine.hops(n / nodes, n % nodes)).toArray();

    assertThat(machine.facts().diameter()).isEqualTo(Arrays.stream(hops).max().orElseThrow());
    assertThat(machine.facts().meanHops())
        .isCloseTo((double) Arrays.stream(hops).sum() / nodes / (nodes - 1), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"mesh:5x2, true", "clos:150, true", "dragonfly:72, true", "dragonfly:100, false"})
  void noNodeHasMoreNodesNearItThanTheLimit(String spec, boolean exact) {
    Machine machine = Machine.parse(spec, 1);
    int[] limits = machine.mostNodesWithin();

    assertThat(limits).startsWith(1).endsWith(machine.nodes());
    for (int hops = 0; hops < limits.length; hops++) {
      int most = Networks.mostNodesWithin(machine, hops);
      assertThat(limits[hops]).isBetween(most, exact ? most : machine.nodes());
    }
  }

  @ParameterizedTest
  @CsvSource({"torus:8x8x8, 128", "mesh:8x4, 4", "rings:8x8, 8", "switch:10, 5", "clos:128, 64"})
  void theBisectionCountsTheLinksThatLeadOneWay(String spec, int links) {
    assertThat(Machine.parse(spec, 1).facts().bisectionLinks()).isEqualTo(links);
  }

  @Test
  void namesTheLinksOfARoute() {
    assertThat(links("torus:4x1x3", 3, 8))
        .containsExactly("(3, 0, 0) to (0, 0, 0)", "(0, 0, 0) to (0, 0, 2)");
    assertThat(links("clos:20", 1, 19))
        .containsExactly(
            "up from node 1",
            "up from nodes 0-7, link 3",
            "down to nodes 16-19, link 3",
            "down to node 19");
  }

  private static List<String> links(String spec, int from, int to) {
    return Networks.links(Machine.parse(spec, 1), from, to);
  }
}
