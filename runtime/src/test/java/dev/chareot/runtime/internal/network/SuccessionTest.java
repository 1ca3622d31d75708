package dev.chareot.runtime.internal.network;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.network.SimulatedSupervisors.Jvm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The rules of succession, on simulated hosts. {@code -Dchareot.seeds} runs more seeds. */
class SuccessionTest {
  private static final int SEEDS = Integer.getInteger("chareot.seeds", 2000);
  private static final int HOSTS = 4;

  private SimulatedSupervisors cluster = new SimulatedSupervisors(0);
  private final List<Jvm> armed = new ArrayList<>();

  @Test
  void randomFaultsNeverLeaveTwoLeadersTwoResultsOrAJvmThatWaitsForEver() {
    int takeovers = 0;
    int results = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      formAtRandom(seed);
      Random random = cluster.random;
      cluster.loss = random.nextInt(3) == 0 ? 0.05 : 0;
      for (int left = 2 + random.nextInt(14); left > 0 && !cluster.living().isEmpty(); left--) {
        actAtRandom(random);
        // Near the moments at which a refusal or a silence is noticed.
        int[] gaps = {0, 0, 1, 3 + random.nextInt(3), 59 + random.nextInt(4), random.nextInt(80)};
        for (int gap = gaps[random.nextInt(gaps.length)]; gap > 0; gap--) {
          cluster.deliver(Integer.MAX_VALUE);
          cluster.tick();
        }
        cluster.deliver(random.nextInt(1 << random.nextInt(8)));
      }
      cluster.loss = 0;
      for (int round = 0; round < 15 && (round < 3 || !isSettled()); round++) {
        cluster.pass(ofSeconds(10));
      }

      assertThat(cluster.violations).as("seed %d", seed).isEmpty();
      assertThat(isSettled()).as("seed %d leaves %s", seed, cluster.living()).isTrue();
      takeovers += cluster.leaders.size() - 1;
      results += cluster.leader().cleared ? 1 : 0;
    }
    assertThat(takeovers).isGreaterThan(SEEDS / 10);
    assertThat(results).isGreaterThan(SEEDS / 10);
  }

  private void actAtRandom(Random random) {
    List<Jvm> living = cluster.living();
    Jvm any = living.get(random.nextInt(living.size()));
    Jvm leader = living.stream().filter(Jvm::leads).findFirst().orElse(any);
    Jvm victim = random.nextInt(3) == 0 ? leader : any;
    int hosts = random.nextInt(1 << HOSTS);
    int links = sparseBits(random);
    switch (random.nextInt(16)) {
      case 0, 1 -> victim.kill();
      case 2 ->
          living.stream()
              .filter(jvm -> jvm.host == victim.host && random.nextInt(4) > 0)
              .forEach(Jvm::kill);
      case 3 -> victim.stop(ofMillis(random.nextInt(30_000)));
      case 4 -> victim.stopUnderLoad(ofMillis(random.nextInt(30_000)));
      case 5, 6 -> cluster.cut = (from, to) -> has(hosts, from) != has(hosts, to);
      case 7 -> cluster.cut = (from, to) -> has(hosts, from) && !has(hosts, to);
      case 8 -> cluster.cut = (from, to) -> has(links, from * HOSTS + to);
      case 9 -> {
        cluster.cut = (from, to) -> false;
        cluster.rejecting = random.nextBoolean();
      }
      case 10 -> {
        for (int left = 1 + random.nextInt(3); left > 0 && leader.leads(); left--) {
          cluster.join(leader, random.nextInt(HOSTS), random.nextBoolean());
        }
      }
      default -> {
        if (leader.isRunning() && victim.isRunning()) {
          callAtRandom(random, leader, victim);
        }
      }
    }
  }

  private static void callAtRandom(Random random, Jvm leader, Jvm other) {
    switch (random.nextInt(8)) {
      case 0, 1, 2 -> {
        CompletableFuture<Boolean> unused = leader.arm(other);
      }
      case 3 -> leader.supervisor.disarm(other.peer);
      case 4, 5 -> leader.claimResult(random.nextBoolean() ? 0 : random.nextInt(100));
      case 6 -> other.runOutOfMemory();
      default -> other.close(0);
    }
  }

  /** Bits of which one in four is set. */
  private static int sparseBits(Random random) {
    int half = random.nextInt();
    return half & random.nextInt();
  }

  private static boolean has(int bits, int bit) {
    return (bits >> bit & 1) == 1;
  }

  /** Whether all that were admitted and live make up one cluster, under the last leader. */
  private boolean isSettled() {
    List<Jvm> members = cluster.living().stream().filter(Jvm::isAdmitted).toList();
    Jvm leader = cluster.leader();
    return members.isEmpty()
        || (leader.leads()
            && members.stream()
                .allMatch(jvm -> jvm.supervisor.status.allegiance().leader().equals(leader.peer))
            && Set.copyOf(leader.supervisor.status.followers)
                .equals(Set.copyOf(peers(members, jvm -> !jvm.equals(leader)))));
  }

  @Test
  void theSideThatTheRuleAllowsGoesOnWithAllItsJvms() {
    int secondTakeovers = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      formAtRandom(seed);
      for (int round = 0; round < 3 && !armed.isEmpty(); round++) {
        List<Jvm> members = cluster.living();
        Jvm former = cluster.leader();
        List<Jvm> side = cluster.random.nextBoolean() ? killSome(members) : partition(members);
        cluster.pass(ofSeconds(30));

        assertThat(cluster.violations).as("seed %d", seed).isEmpty();
        assertThat(cluster.living()).as("seed %d", seed).isEqualTo(side);
        assertThat(isSettled()).as("seed %d", seed).isTrue();
        armed.retainAll(side);
        if (!side.isEmpty() && !side.contains(former)) {
          Jvm heir = armed.remove(0);
          assertThat(heir.cameAlong).hasSameElementsAs(peers(side, jvm -> !jvm.equals(heir)));
          assertThat(side)
              .allMatch(
                  jvm -> jvm.toldLeaders.contains(heir.peer) && !jvm.lost.contains(former.peer));
        }
        cluster.cut = (from, to) -> false;
      }
      secondTakeovers += cluster.leaders.size() > 2 ? 1 : 0;
    }
    assertThat(secondTakeovers).isGreaterThan(SEEDS / 50);
  }

  /** Kills the leader and perhaps others, and returns those that should go on. */
  private List<Jvm> killSome(List<Jvm> members) {
    Jvm leader = cluster.leader();
    members.stream()
        .filter(jvm -> jvm.equals(leader) || cluster.random.nextInt(5) == 0)
        .forEach(Jvm::kill);
    List<Jvm> side = new ArrayList<>(cluster.living());
    Set<Jvm> withdrawn = new HashSet<>();
    for (Jvm standby : armed) {
      Predicate<Jvm> proven =
          jvm -> withdrawn.contains(jvm) || (jvm.dead && jvm.host == standby.host);
      long uncounted = 0;
      if (proven.test(leader)) {
        boolean unrivalled = armed.subList(0, armed.indexOf(standby)).stream().allMatch(proven);
        uncounted = unrivalled ? members.stream().filter(proven).count() : 1;
      }
      if (!standby.dead && 2L * side.size() > members.size() - uncounted) {
        return side;
      }
      if (side.remove(standby)) {
        withdrawn.add(standby);
      }
    }
    return List.of();
  }

  /** Parts some hosts from the leader's, perhaps one way, and returns those that should go on. */
  private List<Jvm> partition(List<Jvm> members) {
    int near = sparseBits(cluster.random) | 1 << cluster.leader().host;
    int ways = cluster.random.nextInt(3);
    cluster.rejecting = ways == 0 && cluster.random.nextBoolean();
    cluster.cut =
        (from, to) -> has(near, from) != has(near, to) && ways != (has(near, from) ? 1 : 2);
    List<Jvm> own = members.stream().filter(jvm -> has(near, jvm.host)).toList();
    List<Jvm> others = members.stream().filter(jvm -> !has(near, jvm.host)).toList();
    if (2 * own.size() >= members.size()) {
      return own;
    }
    return others.stream().anyMatch(armed::contains) ? others : List.of();
  }

  @Test
  void onOneHostEitherOfTwoOutlivesTheOtherWithinTwoSeconds() {
    for (int victim = 0; victim < 2; victim++) {
      form(1, 0);
      assertThat(cluster.leader().supervisor.status.takeoverPossible).isTrue();
      cluster.jvms.get(victim).kill();
      cluster.pass(ofSeconds(2));

      assertThat(cluster.living()).containsExactly(cluster.leader());
      assertThat(isSettled()).isTrue();
    }
  }

  @Test
  void acrossHostsATakeoverNeedsThreeJvms() {
    form(1, 1, 2);
    assertThat(cluster.leader().supervisor.status.takeoverPossible).isTrue();
    cluster.jvms.get(2).kill();
    cluster.pass(ofSeconds(1));
    assertThat(cluster.leader().lost).containsExactly(cluster.jvms.get(2).peer);
    assertThat(cluster.leader().supervisor.status.takeoverPossible).isFalse();

    cluster.leader().kill();
    cluster.pass(ofSeconds(2));

    assertThat(cluster.jvms.get(1).lost).containsExactly(cluster.leader().peer);
  }

  @Test
  void theLeadersHostIsOutlivedAfterOneSilenceAndNotTwo() {
    form(2, 0, 1, 2, 3);
    cluster.cut = (from, to) -> from == 0 || to == 0;
    cluster.pass(ofSeconds(15));

    assertThat(cluster.leader()).isEqualTo(cluster.jvms.get(2));
    assertThat(cluster.jvms.get(0).deposed).isTrue();
  }

  @Test
  void aLeaderThatSleptThroughTheWholeRunDoesNotGoOn() {
    form(1, 0, 0);
    Jvm sleeper = cluster.leader();
    sleeper.stopUnderLoad(ofSeconds(30));
    cluster.pass(ofSeconds(15));
    cluster.leader().claimResult(0);
    cluster.pass(ofSeconds(15));
    assertThat(cluster.living()).containsExactly(sleeper);

    sleeper.claimResult(0);
    cluster.pass(ofSeconds(2));

    assertThat(sleeper.deposed).isTrue();
    assertThat(cluster.jvms).filteredOn(jvm -> jvm.cleared).containsExactly(cluster.jvms.get(1));
  }

  @Test
  void pausesOfTenSecondsAndASuspensionOfAllLoseNothing() {
    form(2, 0, 1, 2);
    for (Jvm jvm : cluster.jvms) {
      jvm.stop(ofSeconds(10));
      cluster.pass(ofSeconds(15));
    }
    cluster.jvms.forEach(jvm -> jvm.stop(ofSeconds(100)));
    cluster.pass(ofSeconds(115));
    assertThat(cluster.jvms).allMatch(jvm -> jvm.lost.isEmpty() && jvm.toldLeaders.isEmpty());

    cluster.jvms.get(0).kill();
    cluster.jvms.get(3).kill();
    cluster.pass(ofSeconds(2));

    assertThat(cluster.leader()).isEqualTo(cluster.jvms.get(1));
  }

  @Test
  void afterTheClaimOnlyTheLeadersDeathBringsATakeover() {
    for (String fate : List.of("stop", "goodbye", "kill", "memory")) {
      form(1, 0, 1);
      Jvm first = cluster.leader();
      first.claimResult(1000);
      cluster.pass(ofSeconds(1));
      assertThat(first.cleared).isTrue();
      assertThat(first.arm(cluster.jvms.get(1))).isCompleted();
      switch (fate) {
        case "stop" -> first.stop(ofSeconds(20));
        case "goodbye" -> first.close(0);
        case "kill" -> first.kill();
        default -> first.runOutOfMemory();
      }
      cluster.pass(ofSeconds(30));

      assertThat(cluster.leaders).as(fate).hasSize(first.crashed ? 2 : 1);
    }
  }

  @Test
  void aStandbyThatIsPausedAtTheEndDoesNotTakeTheLeadersExitForACrash() {
    for (int seconds = 1; seconds < 20; seconds++) {
      form(1, 0);
      cluster.jvms.get(1).stopUnderLoad(ofSeconds(seconds));
      cluster.leader().claimResult(0);
      cluster.pass(ofSeconds(40));

      assertThat(cluster.leaders).singleElement().matches(jvm -> jvm.cleared);
      assertThat(cluster.living()).isEmpty();
    }
  }

  @Test
  void aNoticeFromAnotherHostProvesDeathOnlyToAStandbyThatHasEveryView() {
    for (boolean missed : List.of(false, true)) {
      form(1, 1);
      cluster.cut = (from, to) -> true;
      if (missed) {
        cluster.leader().supervisor.disarm(cluster.jvms.get(1).peer);
      }
      cluster.cut = (from, to) -> false;
      cluster.leader().runOutOfMemory();
      cluster.pass(ofSeconds(1));

      assertThat(cluster.leaders).hasSize(missed ? 1 : 2);
    }
  }

  @Test
  void aLeaderThatGoesOnToAnotherRunArmsAgain() {
    form(1, 1, 2);
    Jvm first = cluster.leader();
    first.supervisor.claimResult(new CompletableFuture<>());
    cluster.pass(ofSeconds(1));
    first.supervisor.releaseClaim();
    assertThat(first.supervisor.status.takeoverPossible).isFalse();

    assertThat(first.arm(cluster.jvms.get(2))).isCompletedWithValue(false);
    CompletableFuture<Boolean> again = first.arm(cluster.jvms.get(1));
    cluster.pass(ofSeconds(1));
    assertThat(again).isCompletedWithValue(true);
    first.stop(ofSeconds(20));
    cluster.pass(ofSeconds(13));

    assertThat(cluster.leader()).isEqualTo(cluster.jvms.get(1));
  }

  @Test
  void aLeaderWhoseStandbyIsDisarmedGoesOnHoweverSmallItsSide() {
    form(1, 1, 2, 3);
    cluster.leader().supervisor.disarm(cluster.jvms.get(1).peer);
    cluster.pass(ofSeconds(1));
    cluster.cut = (from, to) -> from == 0 || to == 0;
    cluster.pass(ofSeconds(15));

    assertThat(cluster.living()).containsExactly(cluster.jvms.get(0));
    assertThat(cluster.leader().lost).hasSize(3);
  }

  /** Forms a cluster with its leader on host 0, whose first followers are armed standbys. */
  private void form(int standbys, int... hosts) {
    cluster = new SimulatedSupervisors(0);
    for (int host : hosts) {
      cluster.join(cluster.leader(), host, cluster.jvms.size() <= standbys);
    }
    admitAndArm(jvm -> true);
  }

  private void formAtRandom(int seed) {
    cluster = new SimulatedSupervisors(seed);
    Random random = cluster.random;
    int hosts = 1 + random.nextInt(HOSTS);
    for (int left = 1 + random.nextInt(6); left > 0; left--) {
      cluster.join(cluster.leader(), random.nextInt(hosts), random.nextBoolean());
    }
    admitAndArm(jvm -> random.nextInt(5) > 0);
  }

  private void admitAndArm(Predicate<Jvm> chosen) {
    while (!cluster.jvms.stream().allMatch(Jvm::isAdmitted)) {
      assertThat(cluster.ticks).isLessThan(100);
      cluster.pass(LinkSupervisor.TICK);
    }
    armed.clear();
    cluster.jvms.stream().filter(jvm -> jvm.standby).filter(chosen).forEach(armed::add);
    List<CompletableFuture<Boolean>> armings = armed.stream().map(cluster.leader()::arm).toList();
    cluster.pass(ofSeconds(1));
    assertThat(armings).allMatch(arming -> arming.getNow(false));
  }

  private static List<Peer> peers(List<Jvm> jvms, Predicate<Jvm> chosen) {
    return jvms.stream().filter(chosen).map(jvm -> jvm.peer).toList();
  }
}
