package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.harvestAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** JVMs that come and go, played by runtimes in this one. */
class RegroupingTest {
  private static final int STEPS = 600;

  /** Keeps the run at a step until it has a number of JVMs on the way, by holding up its root. */
  private static final class Pacer extends Witness {
    private volatile Runnable atStep = () -> {};

    Pacer() {
      settings
          .workers(1)
          .steps(STEPS)
          .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    @Override
    public void phaseEnded(Phase phase) {
      atStep.run();
    }
  }

  @Test
  void aJvmJoinsARunningJobAndLeavesItAgain() {
    Pacer pacer = new Pacer();

    CountDownLatch offered = new CountDownLatch(1);
    Chareot guest = Chareot.start(new Settings().workers(2));
    try (Chareot leader = Chareot.start(pacer.settings)) {
      CompletableFuture<Void> visit =
          Joiner.serve(
              guest,
              leader.address(),
              name -> {
                offered.countDown();
                return new Orchard();
              });
      pacer.atStep = () -> pace(pacer, offered, guest);
      RunReport<Orchard.Harvest> report = leader.run(new Orchard());
      assertThat(report.result()).isEqualTo(harvestAfter(STEPS));
      assertThat(pacer.jvms).containsExactly(1, 2, 1);
      assertThat(report.phases().stream().mapToInt(Phase::steps).sum()).isEqualTo(STEPS);
      assertThat(pacer.lines()).containsExactly("planted", "grown");
      assertThat(pacer.warnings).isEmpty();
      visit.join();
    }
  }

  @Test
  void aJvmThatJoinsAndCannotSetUpIsSentAwayAndTheRunGoesOn() {
    Pacer pacer = new Pacer();

    Thread leading = Thread.currentThread();
    Program<Orchard.Harvest> program =
        job -> {
          if (!Thread.currentThread().equals(leading)) {

            throw new BadInputException("input.txt does not exist");
          }

          return new Orchard().run(job);
        };
    CountDownLatch offered = new CountDownLatch(1);
    try (Chareot leader = Chareot.start(pacer.settings)) {
      CompletableFuture<Void> visit =
          Joiner.serve(
              Chareot.start(new Settings().workers(1)),
              leader.address(),
              name -> {
                offered.countDown();
                return program;
              });
      pacer.atStep =
          () -> {
            if (!visit.isDone()) {
              holdUp(pacer, offered);
            }
          };

      RunReport<Orchard.Harvest> report = leader.run(program);

      assertThat(report.result()).isEqualTo(harvestAfter(STEPS));
      assertThat(pacer.jvms).containsExactly(1);
      assertThat(pacer.lines()).containsExactly("planted", "grown");
      assertThatThrownBy(visit::join).hasMessageContaining("input.txt does not exist");
    }
  }

  /** The run must not be over before the guest has come and gone, however busy the host is. */
  private static void pace(Pacer pacer, CountDownLatch offered, Chareot guest) {
    if (pacer.jvms.size() == 2) {
      guest.requestStop();
    }
    holdUp(pacer, offered);
  }

  private static void holdUp(Pacer pacer, CountDownLatch offered) {
    if (pacer.jvms.size() < 3) {
      await()
          .pollDelay(Duration.ofMillis(50))
          .atMost(Duration.ofMinutes(1))
          .until(() -> offered.getCount() == 0);
    }
  }
}
