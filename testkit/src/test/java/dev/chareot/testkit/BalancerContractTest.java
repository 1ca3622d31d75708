package dev.chareot.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BalancerContractTest {
  @Test
  void catchesAStrategyThatMovesPinnedChares() {
    BalancerContract contract = contractOf(p -> Mapping.of(new int[p.graph().chares()]));

    assertThatThrownBy(contract::leavesPinnedCharesWhereTheyAre)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("moves pinned chare");
  }

  @Test
  void catchesAStrategyThatKeepsState() {
    AtomicInteger calls = new AtomicInteger();
    BalancerContract contract =
        contractOf(
            problem -> {
              int[] processors = new int[problem.graph().chares()];
              Arrays.fill(processors, calls.getAndIncrement());
              return Mapping.of(processors);
            });

    assertThatThrownBy(contract::givesTheSameMappingForTheSameSeed)
        .isInstanceOf(AssertionError.class);
  }

  private static BalancerContract contractOf(Balancer balancer) {
    return new BalancerContract() {
      @Override
      protected Balancer balancer() {
        return balancer;
      }
    };
  }
}
