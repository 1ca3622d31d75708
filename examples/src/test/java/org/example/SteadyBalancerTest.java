package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.LoadHistory;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.testkit.BalancerContract;
import org.junit.jupiter.api.Test;

class SteadyBalancerTest extends BalancerContract {
  @Override
  protected Balancer balancer() {
    return new SteadyBalancer();
  }

  @Test
  void aLoadThatSwingsFromEndToEndLeavesTheCutInTheMiddle() {
    LoadGraph graph = LoadGraph.builder(4).load(0, 9).load(1, 1).load(2, 1).load(3, 1).build();
    LoadHistory history =
        LoadHistory.EMPTY
            .with(10, graph, new double[] {1, 1, 1, 9})
            .with(20, graph, new double[] {9, 1, 1, 1});
    Problem problem = Problem.builder(graph, Machine.local(2)).step(20).history(history).build();

    assertEquals(Mapping.of(0, 0, 1, 1), balancer().balance(problem));
  }
}
