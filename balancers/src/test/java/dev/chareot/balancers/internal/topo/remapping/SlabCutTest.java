package dev.chareot.balancers.internal.topo.remapping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.machine.Machine;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SlabCutTest {
  @Test
  void halvesAnUnevenTreeBetweenItsSwitches() {
    // Leaves of 4, 4 and 2 nodes: the middle, after node 4, is within a leaf.
    Machine tree =
        Machine.parse("fat-tree:10", 1, Map.of("topology.radix", "8", "topology.up-ports", "4"));
    List<SlabCut> cuts = halves(Problem.builder(LoadGraph.builder(1).build(), tree).build());

    assertThat(cuts.get(0).slabOf()).containsExactly(0, 0, 0, 0, 1, 1, 1, 1, 1, 1);
    assertThat(cuts.get(1).slabOf()).containsExactly(0, 0, 1, 1, 2, 2, 2, 2, 3, 3);
    assertThat(cuts.get(cuts.size() - 1).slabOf()).doesNotHaveDuplicates();
  }

  @Test
  void partsHostsBeforeTheirJvmsThoughTheCostsAreNoisy() {
    double[][] costs = {{0, 90, 1.2, 110}, {95, 0, 100, 1}, {1.1, 105, 0, 98}, {102, 0.9, 99, 0}};
    Problem problem =
        Problem.builder(LoadGraph.builder(1).build(), Machine.local(8))
            .jvms(new int[] {0, 0, 1, 1, 2, 2, 3, 3}, costs)
            .build();
    List<SlabCut> cuts = halves(problem);

    assertThat(cuts.get(0).slabOf()).containsExactly(0, 0, 1, 1, 0, 0, 1, 1);
    assertThat(cuts.get(1).slabOf()).containsExactly(0, 0, 2, 2, 1, 1, 3, 3);
  }

  private static List<SlabCut> halves(Problem problem) {
    return SlabCut.byHalves(MappingModel.of(problem, problem.machine(), 0).shape());
  }
}
