package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.cli.internal.StandbyFixture.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills one of three real processes with signal 9, and lets the others finish by themselves. Of
 * every nine seeds, each kills another of the three with another kind of storage. {@code
 * -Dchareot.kills=100} runs so many, from the seed {@code -Dchareot.firstKill}.
 */
class SeededKillTest {
  private static final int KILLED = 128 + 9;

  /** These spans cover the start, one balancing to the next, and the end. */
  private static final int START_MILLIS = 1500;

  private static final int PHASE_MILLIS = 120;
  private static final int END_MILLIS = 300;

  private static final int RESULT = StandbyFixture.BALANCINGS + 1;

  private enum Victim {
    LEADER,
    FOLLOWER,
    STANDBY
  }

  /**
   * When to kill.
   *
   * @param balancing the one to wait for, 0 for the start, or {@link #RESULT} for the printed
   *     checksum
   * @param leave whether the follower is asked to leave just before
   */
  private record Moment(int balancing, Duration delay, boolean leave) {
    static Moment of(Random random, Victim victim) {
      int balancing = Math.max(0, Math.min(RESULT, random.nextInt(-2, RESULT + 2)));
      int span =
          balancing == 0
              ? START_MILLIS
              : balancing == StandbyFixture.BALANCINGS ? END_MILLIS : PHASE_MILLIS;
      boolean leave = random.nextInt(4) == 0 && balancing > 0 && victim != Victim.FOLLOWER;
      return new Moment(balancing, Duration.ofMillis(random.nextInt(span)), leave);
    }
  }

  @TempDir Path folder;

  static IntStream seeds() {
    Integer count = Integer.getInteger("chareot.kills");
    int first = Integer.getInteger("chareot.firstKill", 0);
    return count == null ? IntStream.of(3, 6, 9) : IntStream.range(first, first + count);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRunOutlivesTheKillOfAnyJvm(int seed) throws Exception {
    Victim victim = List.of(Victim.values()).get(seed % 3);
    Storage storage = List.of(Storage.values()).get(seed / 3 % 3);
    Random random = new Random(new SplittableRandom(seed).nextLong());
    while (!killsInTime(seed, victim, storage, Moment.of(random, victim))) {
      // A kill that comes after the victim's exit does not count.
    }
  }

  private boolean killsInTime(int seed, Victim victim, Storage storage, Moment moment)
      throws Exception {
    try (StandbyFixture run = new StandbyFixture(folder, storage)) {
      OtherJvm killed =
          switch (victim) {
            case LEADER -> run.leader;
            case FOLLOWER -> run.follower;
            case STANDBY -> run.standby;
          };
      run.standby.awaitText("standby: armed");
      if (moment.balancing() == RESULT) {
        run.leader.awaitText("checksum ");
      } else if (moment.balancing() > 0) {
        run.leader.awaitText("balancing " + moment.balancing() + "\\.");
      } else if (victim != Victim.LEADER) {
        // Until then, the leader would wait for another JVM to come.
        run.leader.awaitText("JVM 2 at");
      }
      if (moment.leave()) {
        run.follower.handle().destroy();
      }
      StandbyFixture.pause(moment.delay());
      killed.handle().destroyForcibly();
      if (killed.status() != KILLED) {
        run.assertResultFrom(run.leader, run.jvms.json);
        return false;
      }
      String outcome = victim == Victim.LEADER ? checkTakeover(run) : checkRecovery(run, killed);
      System.out.printf("seed %d: %s killed, %s, %s: %s%n", seed, victim, storage, moment, outcome);
      return true;
    }
  }

  private static String checkTakeover(StandbyFixture run) throws Exception {
    assertThat(run.standby.status()).as(run.logs()).isZero();
    if (!run.standby.printed().contains("taking over")) {
      run.assertGaveResult(run.leader, run.jvms.json);
      return "the result was out";
    }
    run.assertResultFrom(run.standby, run.standbysJson);
    int from = Integer.parseInt(run.standby.awaitText("going on from step (\\d+)"));
    // A checkpoint is whole by the time that the next balancing begins.
    long begun = run.leader.printed().lines().filter(line -> line.startsWith("balancing")).count();
    long passed = 3 * begun - 1;
    assertThat(from).as(run.logs()).isGreaterThanOrEqualTo((int) passed / 4 * 4);
    if (passed > 0) {
      assertThat(run.follower.status()).as(run.logs()).isZero();
    }
    return "taken over from step " + from;
  }

  private static String checkRecovery(StandbyFixture run, OtherJvm killed) throws Exception {
    run.assertResultFrom(run.leader, run.jvms.json);
    assertThat((killed.equals(run.standby) ? run.follower : run.standby).status())
        .as(run.logs())
        .isZero();
    assertThat(run.standbysJson).doesNotExist();
    return run.leader.printed().contains("going back to step") ? "rolled back" : "the run was over";
  }
}
