package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Real processes, killed with signal 9. {@code -Dchareot.kills=50} makes it a long trial, and
 * {@code -Dchareot.firstKill} is the seed to start at.
 */
class KilledJvmTest {
  private static final int STEPS = 80;

  /** Random mappings move most chares, so steps, migrations and checkpoints share the time. */
  private static final String RUN =
      "run stencil --chares 8x8 --block 48 --machine torus:3x2 --balancer random --balance-every 3"
          + " --steps "
          + STEPS;

  @TempDir Path folder;

  static IntStream seeds() {
    int first = Integer.getInteger("chareot.firstKill", 0);
    return IntStream.range(first, first + Integer.getInteger("chareot.kills", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aKillAtAnyMomentStillGivesTheRightChecksum(int seed) throws Exception {
    Random random = new Random(seed * 7919L);
    int count = 2 + seed / 2 % 2;
    boolean killsLeader = seed % 3 == 0;
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader = jvms.startSaving(RUN + " --checkpoint-every 4 --jvms " + count);
      jvms.awaitCheckpoint(1 + random.nextInt(STEPS / 2));
      List<ProcessHandle> children = leader.handle().children().toList();
      await().pollDelay(Duration.ofNanos(1 + random.nextInt(60_000_000))).until(() -> true);

      if (killsLeader) {
        leader.handle().destroyForcibly();
        assertThat(leader.status()).isNotZero();
        jvms.restart(RUN);
      } else {
        children.get(random.nextInt(count - 1)).destroyForcibly();
        assertThat(leader.output()).contains("going on from step");
        assertThat(jvms.report().get("jvms").asInt()).isEqualTo(count - 1);
      }

      assertThat(children).hasSize(count - 1);
      JvmFixture.awaitEnded(children);
      jvms.assertResultOf(RUN);
    }
  }

  @Test
  void aJvmIsReplacedBeforeTheRunButWithoutCheckpointsItsLossEndsTheRun() throws Exception {
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader = jvms.start("run stencil --chares 4x4 --steps 100000000 --jvms 2");
      kill(leader.awaitText("started a JVM with pid (\\d+)"));
      String second = leader.awaitText("has ended .*\\n.*started a JVM with pid (\\d+)");
      leader.awaitText("step \\d+ of");

      kill(second);

      assertThat(leader.status()).isEqualTo(1);
      assertThat(leader.printed()).containsPattern("chareot: .*127\\.0\\.0\\.1:\\d+");
    }
  }

  private static void kill(String pid) {
    ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly();
  }
}
