package dev.chareot.balancers.internal.topo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class ParallelTasksTest {
  @Test
  void anInterruptedCallerInterruptsItsHelpers() {
    Thread caller = Thread.currentThread();
    Phaser started = new Phaser(2);

    List<Integer> results =
        ParallelTasks.map(
            2,
            List.of(1, 2),
            input -> {
              started.arriveAndAwaitAdvance();
              if (Thread.currentThread().equals(caller)) {
                caller.interrupt();
              }
              while (!Thread.currentThread().isInterrupted()) {
                Thread.onSpinWait();
              }
              return input;
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(results).containsExactly(1, 2);
  }
}
