package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What two real processes say, and how they exit, when one of them is in trouble. */
class ClusterFailuresTest {
  private static final String RUN = "run " + FaultyProgram.class.getName() + " --workers 1 ";

  @TempDir Path folder;

  /** The long messages do not fit the heap, so it is the network's thread that runs out. */
  @ParameterizedTest
  @CsvSource({
    "true, chare, 1 1",
    "true, thread, 1 1",
    "true, none, 70000000 1",
    "false, chare, 1 1",
    "false, setup, 1 1",
    "false, none, 1 70000000"
  })
  void bothSidesSayWhichRanOutOfMemory(boolean inLeader, String trouble, String lengths)
      throws Exception {
    List<String> small = List.of("-Xmx64m", "-Dtrouble=" + trouble);
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader = jvms.start(inLeader ? small : List.of(), RUN + lengths + " --wait-for 1");
      OtherJvm joiner = join(jvms, inLeader ? List.of() : small, leader);

      assertThat(leader.status()).isEqualTo(1);
      assertThat(joiner.status()).isEqualTo(1);
      assertThat((inLeader ? leader : joiner).printed())
          .containsPattern("chareot: out of memory with a heap of 6\\d MB");
      assertThat((inLeader ? joiner : leader).printed())
          .containsPattern("chareot: lost .*: it ran out of memory with a heap of 6\\d MB");
    }
  }

  @Test
  void aJvmWithTooSmallAHeapIsToldWhyItCannotJoinAndTheRunGoesOn() throws Exception {
    String line = "run stencil --chares 8x8 --block 400 --balancer none --steps ";
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader = jvms.startSaving(line + "100000000 --workers 1 --listen 0");
      leader.awaitText("stencil: ");
      OtherJvm joiner = join(jvms, List.of("-Xmx48m"), leader);

      joiner.awaitText("cannot join yet: \\d+ MB of chares would go to a JVM that has room for");
      leader.handle().destroy();

      assertThat(joiner.status()).isZero();
      String rest = line + leader.awaitText("chareot: stopped at step (\\d+)");
      assertThat(leader.status()).isEqualTo(1);
      jvms.restart(rest);
      jvms.assertResultOf(rest);
    }
  }

  @Test
  void aJoinFailsWithItsLeadersRun() throws Exception {
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader = jvms.start(List.of("-Dtrouble=throw"), RUN + "1 1 --wait-for 1");
      OtherJvm joiner = join(jvms, List.of(), leader);

      assertThat(joiner.status()).isEqualTo(1);
      assertThat(joiner.printed()).containsPattern("chareot: the leader's run failed: .*no luck");
    }
  }

  @Test
  void aJoinFailsIfItsLeaderIsKilledBeforeTheRun() throws Exception {
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader = jvms.start(RUN + "1 1 --wait-for 2");
      OtherJvm joiner = join(jvms, List.of(), leader);
      joiner.awaitText("cluster: \\S+ runs");

      leader.handle().destroyForcibly();

      assertThat(joiner.status()).isEqualTo(1);
      assertThat(joiner.printed()).contains("chareot: lost the leader");
    }
  }

  @Test
  void aHealthyRunLogsWhatItsProgramLogsInEitherJvmAndNothingElse() throws Exception {
    try (JvmFixture jvms = new JvmFixture(folder)) {
      // The launcher gives this flag to the JVMs that would warn of Akka's use of Unsafe.
      List<String> flags =
          Runtime.version().feature() >= 23
              ? List.of("--sun-misc-unsafe-memory-access=allow")
              : List.of();
      String printed = jvms.start(flags, RUN + "1 1 --jvms 2").output();

      assertThat(printed.lines().filter(line -> line.matches(".*(INFO|WARN|ERROR|SLF4J).*")))
          .map(line -> line.replaceFirst(".* INFO troubled - ", ""))
          .containsExactlyInAnyOrder("chare 0 is at work", "chare 1 is at work");
    }
  }

  private static OtherJvm join(JvmFixture jvms, List<String> jvmFlags, OtherJvm leader)
      throws Exception {
    return jvms.start(jvmFlags, "join --workers 1", leader.awaitText("chareot join (\\S+)"));
  }
}
