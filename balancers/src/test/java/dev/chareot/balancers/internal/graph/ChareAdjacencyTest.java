package dev.chareot.balancers.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.LoadGraph;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChareAdjacencyTest {
  @Test
  void addsBothDirectionsExactlyAndKeepsEmptyEdgesButNoLoops() {
    LoadGraph graph =
        LoadGraph.builder(3)
            .edge(0, 0, 5, 1)
            .edge(0, 1, 1e12, 1)
            .edge(1, 0, 1, 1)
            .edge(2, 0, 0, 1)
            .build();

    ChareAdjacency adjacency = ChareAdjacency.of(graph);

    assertThat(adjacency.partners().stream(0)).containsExactly(1, 2);
    assertThat(adjacency.partners().stream(1)).containsExactly(0);
    assertThat(adjacency.partners().stream(2)).containsExactly(0);
    assertThat(adjacency.bytes()).startsWith(1e12 + 1, 0, 1e12 + 1, 0);
  }

  @Test
  void aCharesPeersAreItsRootsItsMembersAndItsPartners() {
    LoadGraph graph =
        LoadGraph.builder(5)
            .multicast(4, new int[] {0, 3}, 8, 8)
            .multicast(0, new int[] {0, 2}, 8, 8)
            .edge(1, 0, 8, 1)
            .build();
    List<Integer> peers = new ArrayList<>();

    ChareAdjacency.of(graph).forEachPeer(0, peers::add);

    assertThat(peers).containsExactly(4, 2, 1);
  }
}
