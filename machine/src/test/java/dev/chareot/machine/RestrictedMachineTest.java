package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestrictedMachineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"torus:4x3x2", "mesh:5x4", "rings:4x3", "clos:40", "xt3:30", "dragonfly:72"})
  void routesAndCostsAreThoseOfTheWholeMachine(String spec) {
    Machine whole = Machine.parse(spec, 2);
    Machine part =
        whole.restrictedTo(new Random(1).ints(0, whole.nodes()).distinct().limit(7).toArray());

    assertThat(IntStream.range(0, part.nodes()).map(part::wholeNode)).hasSize(7).isSorted();
    for (int from = 0; from < part.processors(); from++) {
      for (int to = 0; to < part.processors(); to++) {
        int wholeFrom = part.wholeNode(from / 2) * 2 + from % 2;
        int wholeTo = part.wholeNode(to / 2) * 2 + to % 2;
        assertThat(links(part, from, to))
            .hasSize(part.hops(from, to))
            .isEqualTo(links(whole, wholeFrom, wholeTo));
        assertThat(Networks.messageMs(part, from, to, 1e4))
            .isEqualTo(Networks.messageMs(whole, wholeFrom, wholeTo, 1e4));
      }
    }
  }

  @Test
  void allNodesGiveTheMachineItselfAndFewerLieOnItsGrid() {
    Machine torus = Machine.parse("torus:2x2", 1);
    Machine part = torus.restrictedTo(3, 1, 0).restrictedTo(2, 1);

    assertThat(torus.restrictedTo(3, 1, 0, 2)).isSameAs(torus);
    assertThat(part.whole()).isSameAs(torus);
    assertThat(part.name()).isEqualTo("torus:2x2 (2 of 4 nodes)");
    assertThat(part.grid()).isEmpty();
    assertThat(part.wholeNode(1)).isEqualTo(3);
    assertThat(part.allocation().orElseThrow().place(0)).isEqualTo(1);
  }

  @Test
  void blocksAreCompactOnTheWholeGrid() {
    Machine corners = Machine.parse("mesh:8x2", 1).restrictedTo(0, 7, 8, 15);

    assertThat(corners.compactBlocks(2)).containsExactly(0, 1, 0, 1);
  }

  @Test
  void furtherSettingsKeepTheNodesAndTheEarlierSettings() {
    Machine part =
        Machine.parse("torus:8", 1, Map.of("Links.Bandwidth", "1 MB/s", "processor.speed", "2"))
            .restrictedTo(1, 5)
            .withSettings(Map.of("links.bandwidth", "3 MB/s"));

    assertThat(part.hops(0, 1)).isEqualTo(4);
    assertThat(part.network().orElseThrow().linkBandwidth()).isEqualTo(3e6);
    assertThat(part.settings()).containsOnlyKeys("links.bandwidth", "processor.speed");
  }

  @Test
  void refusesNodesThatAreMissingOrRepeated() {
    Machine ring = Machine.parse("torus:4", 1);

    assertThatThrownBy(ring::restrictedTo).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> ring.restrictedTo(1, 1)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> ring.restrictedTo(4)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  private static List<Integer> links(Machine machine, int from, int to) {
    List<Integer> links = new ArrayList<>();
    machine.route(from, to, links::add);
    return links;
  }
}
