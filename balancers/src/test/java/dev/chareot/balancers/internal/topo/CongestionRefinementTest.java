package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.balancers.Effort;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.internal.topo.coarsening.CoarseningLevel;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.balancers.internal.topo.links.CongestionRefinement;
import dev.chareot.machine.Machine;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CongestionRefinementTest {
  private static final int CHARES = 2000;

  @Example
  void lowersTheBusiestLinkForFewHopBytes() {
    Random random = new Random(1);
    LoadGraph.Builder graph = LoadGraph.builder(CHARES);
    for (int chare = 0; chare < CHARES; chare++) {
      graph.load(chare, 1).edge(chare, random.nextInt(CHARES), 100, 1);
      graph.edge(chare, random.nextInt(CHARES), 100, 1);
    }
    Problem problem =
        Problem.builder(graph.build(), Machine.parse("torus:4x4x4", 1)).effort(Effort.FAST).build();
    Mapping plain = new TopoBalancer().balance(problem);
    CoarseningLevel renumbering =
        CoarseningLevel.renumbered(MappingModel.of(problem, problem.machine(), 0));

    int[] relieved =
        renumbering.down(CongestionRefinement.of(renumbering, renumbering.up(plain.toArray())));

    Score before = Score.of(problem, plain);
    Score after = Score.of(problem, Mapping.of(relieved));
    assertThat(after.maxLinkBytes()).isLessThan(0.95 * before.maxLinkBytes());
    assertThat(after.hopBytes()).isLessThan(1.01 * before.hopBytes());
    assertThat(after.imbalance()).isLessThanOrEqualTo(1.05);
  }

  @Property(tries = 100, seed = "1")
  void neverRaisesTheBusiestLink(@ForAll(supplier = Problems.class) Problem problem) {
    CoarseningLevel renumbering =
        CoarseningLevel.renumbered(MappingModel.of(problem, problem.machine(), 0));

    int[] relieved = CongestionRefinement.of(renumbering, renumbering.model().attributes().homes());

    Mapping mapping = Mapping.of(renumbering.down(relieved));
    problem.validate(mapping);
    assertThat(Score.of(problem, mapping).maxLinkBytes())
        .isLessThanOrEqualTo(Score.of(problem, problem.current()).maxLinkBytes());
  }
}
