package dev.chareot.balancers.internal.topo.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.machine.Machine;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IncrementalPlacementTest {
  @Property(tries = 100, seed = "1")
  void theCostIsHopBytesWhenNodesHaveOneCore(@ForAll(supplier = Problems.class) Problem problem) {
    Assume.that(problem.machine().coresPerNode() == 1);
    Score score = Score.of(problem.graph(), problem.machine(), problem.current());

    MappingModel model = MappingModel.of(problem, problem.machine(), 0);

    assertThat(
            new IncrementalPlacement(model, problem.current().toArray()).cost()
                * model.traffic().bytesPerUnit())
        .isCloseTo(score.hopBytes(), within(1e-6));
  }

  @Property(tries = 60, seed = "2")
  void thePricesOfSwapsAddUpToTheChangeInCost(
      @ForAll(supplier = Problems.class) Problem plain, @ForAll Random random) {
    Problem problem = random.nextBoolean() ? plain : Problems.onRandomJvms(plain, random);
    MappingModel model =
        MappingModel.of(problem, problem.machine(), 0)
            .withMigrationPenalties(
                problem.current().toArray(), random.doubles(problem.graph().chares()).toArray());
    IncrementalPlacement placement = new IncrementalPlacement(model, problem.current().toArray());
    double expected = placement.cost();
    for (int swap = 0; swap < 300; swap++) {
      int chare = random.nextInt(model.chares());
      int partner = random.nextInt(model.chares());
      int from = placement.processorOf(chare);
      int to = placement.processorOf(partner);
      if (from != to && !model.isPinned(chare) && !model.isPinned(partner)) {
        expected += placement.moveCost(chare, to) + placement.returnCost(chare, partner);
        placement.move(chare, to);
        placement.move(partner, from);
      }
    }

    assertThat(new IncrementalPlacement(model, placement.mapping()).cost())
        .isCloseTo(expected, within(1e-3));
  }

  @Example
  void distancesHoldOnAMachineWithTooManyOffsetsForATable() {
    Machine hypercube = Machine.parse("mesh:2" + "x2".repeat(13), 1);
    DistanceTable distances = new DistanceTable(TopologyShape.of(hypercube, null));

    assertThat(distances.between(0, hypercube.processors() - 1)).isEqualTo(14);
  }
}
