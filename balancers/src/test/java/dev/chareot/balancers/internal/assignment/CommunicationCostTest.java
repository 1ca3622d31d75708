package dev.chareot.balancers.internal.assignment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Problems;
import dev.chareot.balancers.Score;
import dev.chareot.balancers.internal.graph.ChareAdjacency;
import dev.chareot.machine.Machine;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CommunicationCostTest {
  @Property(tries = 100, seed = "1")
  void theTotalIsTheScoresHopBytesAfterAnyMoves(
      @ForAll(supplier = Problems.class) Problem problem) {
    assertKeepsCount(problem, 200);
  }

  @Example
  void aMulticastMayReachHundredsOfProcessors() {
    LoadGraph graph =
        LoadGraph.builder(400).multicast(0, IntStream.range(0, 400).toArray(), 10, 5).build();

    assertKeepsCount(Problem.builder(graph, Machine.parse("torus:16x16", 1)).build(), 2000);
  }

  private static void assertKeepsCount(Problem problem, int moves) {
    Assignment assignment = Assignment.current(problem);
    CommunicationCost communication =
        new CommunicationCost(
            assignment,
            ChareAdjacency.of(problem.graph()),
            new HopDistanceCache(problem.machine()));
    Random random = new Random(problem.seed());
    for (int move = 0; move < moves; move++) {
      communication.move(
          random.nextInt(problem.graph().chares()), random.nextInt(problem.machine().processors()));
    }

    assertThat(communication.total())
        .isCloseTo(Score.of(problem, assignment.toMapping()).hopBytes(), within(1e-6));
  }
}
