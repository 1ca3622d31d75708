package dev.chareot.benchmarks.internal.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Runs a few rounds of each program, since the real benchmark takes minutes. */
class MessagingWorkloadsTest {
  private static final int ROUNDS = 16;

  @Test
  void everyProgramFinishesOnChareot() {
    try (ChareotWorkloads workloads = new ChareotWorkloads()) {
      assertSharedProgramsFinish(workloads);
      assertThat(workloads.pingPong(false, ROUNDS)).isPositive();
      assertThat(workloads.exchange(true, ROUNDS)).isPositive();
      assertThat(workloads.relay(true, ROUNDS)).isPositive();
      assertThat(workloads.relay(false, ROUNDS)).isPositive();
      assertThat(workloads.migrate(ROUNDS)).isPositive();
    }
  }

  @Test
  void everyProgramFinishesOnAkka() {
    try (AkkaWorkloads workloads = new AkkaWorkloads()) {
      assertSharedProgramsFinish(workloads);
    }
  }

  private static void assertSharedProgramsFinish(MessagingWorkloads workloads) {
    assertThat(workloads.pingPong(true, ROUNDS)).isPositive();
    assertThat(workloads.exchange(false, ROUNDS)).isPositive();
    assertThat(workloads.broadcastAndReduce(ROUNDS)).isPositive();
    assertThat(workloads.createTree(ROUNDS)).isPositive();
    assertThat(workloads.taskGraph(1, ROUNDS)).isPositive();
  }
}
