package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.refinement.PermutationSearch;
import dev.chareot.machine.Machine;
import java.util.Random;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PermutationSearchTest {
  private static final Machine MESH = Machine.parse("mesh:4x2", 1);

  @Property(tries = 15, seed = "1")
  void findsTheBestOfAllPermutationsWithPinsMulticastsAndIdleProcessors(@ForAll long seed) {
    Random random = new Random(seed);
    int chares = random.nextInt(6, 8);
    LoadGraph.Builder graph = LoadGraph.builder(chares).pin(0);
    for (int chare = 0; chare < chares; chare++) {
      graph.load(chare, 1);
      for (int other = 0; other < chare; other++) {
        graph.edge(chare, other, random.nextInt(100), 1);
      }
    }
    graph.multicast(1, new int[] {0, 3, 4}, 70, 30);
    Problem problem = Problem.builder(graph.build(), MESH).imbalanceLimit(1).build();
    Mapping mapping = new TopoBalancer().balance(problem);
    problem.validate(mapping);

    assertThat(mapping.toArray()).doesNotHaveDuplicates();
    assertThat(Score.of(problem, mapping).hopBytes())
        .isEqualTo(least(problem, new int[chares], 1, 1));
  }

  @Example
  void keepsAHeavyChareOffTheSlowProcessorThatWouldSuitItsTraffic() {
    LoadGraph.Builder star = LoadGraph.builder(3).load(0, 2).load(1, 1).load(2, 1);
    Problem problem =
        Problem.builder(star.edge(0, 1, 5, 1).edge(0, 2, 5, 1).build(), Machine.parse("mesh:3", 1))
            .speeds(2, 1, 1)
            .build();
    MappingModel model = MappingModel.of(problem, problem.machine(), 0);

    assertThat(PermutationSearch.improve(model, new int[] {0, 1, 2}, 50, new SplittableRandom(1)))
        .startsWith(0);
  }

  /** The fewest hop-bytes of any way to put the chares from one on on the processors not taken. */
  private static double least(Problem problem, int[] mapping, int chare, int taken) {
    if (chare == mapping.length) {
      return Score.of(problem, Mapping.of(mapping)).hopBytes();
    }
    double least = Double.POSITIVE_INFINITY;
    for (int processor = 0; processor < MESH.processors(); processor++) {
      if ((taken & 1 << processor) == 0) {
        mapping[chare] = processor;
        least = Math.min(least, least(problem, mapping, chare + 1, taken | 1 << processor));
      }
    }
    return least;
  }
}
