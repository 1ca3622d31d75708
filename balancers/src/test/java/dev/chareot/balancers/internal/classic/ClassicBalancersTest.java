package dev.chareot.balancers.internal.classic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ClassicBalancersTest {
  @Test
  void greedyPutsTheHeaviestChareOnTheLightestProcessor() {
    Problem problem = onTwoProcessors(1, 5, 3, 4).build();

    assertThat(new GreedyBalancer().balance(problem)).isEqualTo(Mapping.of(0, 0, 1, 1));
  }

  @Test
  void refineMovesOnlyWhatTheLimitNeeds() {
    Problem problem = onTwoProcessors(4, 2, 1, 1, 4).current(Mapping.of(0, 0, 0, 0, 1)).build();

    assertThat(new RefineBalancer().balance(problem)).isEqualTo(Mapping.of(0, 1, 0, 0, 1));
  }

  @Test
  void refineLowersThePeakWhenTheLimitIsOutOfReach() {
    Problem problem = onTwoProcessors(1, 1, 1).current(Mapping.of(0, 0, 0)).build();

    assertThat(new RefineBalancer().balance(problem).toArray()).containsExactlyInAnyOrder(0, 0, 1);
  }

  @Test
  void randomScattersAnewForEachSeedAndEachPhase() {
    double[] loads = new double[64];
    Arrays.fill(loads, 1);
    Problem.Builder problem = onTwoProcessors(loads);
    Mapping first = new RandomBalancer().balance(problem.seed(1).build());

    assertThat(new RandomBalancer().balance(problem.seed(2).build())).isNotEqualTo(first);
    assertThat(new RandomBalancer().balance(problem.seed(1).current(first).build()))
        .isNotEqualTo(first);
  }

  @Test
  void noneKeepsEvenTheWorstMapping() {
    Problem problem = onTwoProcessors(1, 1).current(Mapping.of(1, 1)).build();

    assertThat(new NoneBalancer().balance(problem)).isEqualTo(Mapping.of(1, 1));
  }

  private static Problem.Builder onTwoProcessors(double... loads) {
    LoadGraph.Builder graph = LoadGraph.builder(loads.length);
    for (int chare = 0; chare < loads.length; chare++) {
      graph.load(chare, loads[chare]);
    }
    return Problem.builder(graph.build(), Machine.local(2));
  }
}
