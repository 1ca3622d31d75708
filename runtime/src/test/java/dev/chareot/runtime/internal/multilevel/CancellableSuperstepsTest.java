package dev.chareot.runtime.internal.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.exchange.CancellableSupersteps;
import dev.chareot.runtime.internal.exchange.Supersteps;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CancellableSuperstepsTest {
  private static final int JVMS = 3;
  private static final int SUMS = 10;

  private final int[] sumsTaken = new int[JVMS];

  @Test
  void allJvmsStopAtTheSameSuperstepWhenOneCallsOff() {
    assertThat(runUntil(4)).containsOnly(Optional.empty());
    assertThat(sumsTaken).containsOnly(4);
  }

  @Test
  void aComputationThatNobodyCallsOffGivesItsResult() {
    assertThat(runUntil(SUMS)).containsOnly(Optional.of((double) JVMS));
    assertThat(sumsTaken).containsOnly(SUMS);
  }

  private List<Optional<Double>> runUntil(int sums) {
    return new LocalSupersteps(JVMS)
        .run(
            side ->
                CancellableSupersteps.run(
                    side,
                    () -> side.self() == Supersteps.LEADER && sumsTaken[side.self()] == sums,
                    this::countJvms));
  }

  private CompletableFuture<Double> countJvms(Supersteps steps) {
    return steps
        .sum(1)
        .thenCompose(
            all ->
                ++sumsTaken[steps.self()] == SUMS
                    ? CompletableFuture.completedFuture(all[0])
                    : countJvms(steps));
  }
}
