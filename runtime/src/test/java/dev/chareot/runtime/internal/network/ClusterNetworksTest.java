package dev.chareot.runtime.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.ClusterKeys;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.model.ClusterCredentials;
import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterNetworksTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);
  private static final ClusterCredentials SECRET = new ClusterCredentials(null, new byte[16]);

  private final List<ClusterNetwork> opened = new ArrayList<>();
  private final Ear leaderEar = new Ear();
  @TempDir Path folder;

  @AfterEach
  void closingEndsAllThreads() {
    opened.forEach(ClusterNetwork::close);
    await()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(
                        thread -> thread.getName().matches("chareot-(akka|chareot|sch|lane).*")));
  }

  @Test
  void messagesOfAnySizeArriveInOrderBetweenAnyTwoMembers() {
    ClusterNetwork leader = lead(null);
    Ear secondEar = new Ear();
    ClusterNetwork first = join(leader, null, new Ear());
    ClusterNetwork second = join(leader, null, secondEar);
    List<byte[]> messages = messages(20_000);

    messages.forEach(message -> first.send(second.self(), message));
    messages.forEach(message -> first.send(leader.self(), message));
    messages.forEach(message -> leader.send(second.self(), message));

    assertThat(second.leader()).isEqualTo(leader.self());
    assertThat(second.leaderClockOffsetNanos()).isZero();
    assertSame(secondEar.awaitFrom(first.self(), messages.size()), messages);
    assertSame(secondEar.awaitFrom(leader.self(), messages.size()), messages);
    assertSame(leaderEar.awaitFrom(first.self(), messages.size()), messages);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachStreamOfDataKeepsItsOrderAndHasItsOwnThread(boolean tls) {
    Path keys = tls ? folder.resolve("keys") : null;
    if (tls) {
      ClusterKeys.create(keys);
    }
    ClusterNetwork leader = lead(keys);
    ClusterNetwork member = join(leader, keys, new Ear());
    int streams = 3;
    List<List<byte[]>> sent = new ArrayList<>();
    for (int stream = 0; stream < streams; stream++) {
      sent.add(messages(2_000 + stream));
      for (byte[] message : sent.get(stream)) {
        member.sendData(leader.self(), stream, message);
      }
    }

    leaderEar.awaitFrom(member.self(), sent.stream().mapToInt(List::size).sum());
    List<List<byte[]>> byThread =
        leaderEar.heard.stream()
            .collect(groupingBy(Ear.Heard::thread, mapping(Ear.Heard::message, toList())))
            .values()
            .stream()
            .sorted(comparingInt(List::size))
            .toList();
    assertThat(byThread).hasSize(streams);
    for (int stream = 0; stream < streams; stream++) {
      assertSame(byThread.get(stream), sent.get(stream));
    }
  }

  @Test
  void aDeadMemberIsLostAndAnotherMayTakeItsAddress() {
    ClusterNetwork leader = lead(null);
    Ear successorEar = new Ear();
    AkkaNetwork victim = (AkkaNetwork) join(leader, null, new Ear());

    victim.abort();
    await().until(() -> leaderEar.lost.contains(victim.self()));
    ClusterNetwork successor =
        ClusterNetworks.join(address(leader), address(victim), SECRET, false, successorEar);
    opened.add(successor);
    leader.send(successor.self(), new byte[] {7});
    leader.close();

    await().until(() -> successorEar.lost.contains(leader.self()));
    assertThat(successorEar.from(leader.self())).containsExactly(new byte[] {7});
    assertThat(leaderEar.lost).containsExactly(victim.self());
  }

  @Test
  void oneStandbyAfterAnotherSucceedsInPlaceAndAdmitsJvms() {
    AkkaNetwork founder = (AkkaNetwork) lead(null);
    Ear firstEar = new Ear();
    Ear secondEar = new Ear();
    Ear memberEar = new Ear();
    AkkaNetwork child = (AkkaNetwork) join(founder, null, new Ear());
    ClusterNetwork member = join(founder, null, memberEar);
    ClusterNetwork first = joinArmed(founder, firstEar);
    assertThat(founder.isStandby(member.self())).isFalse();
    assertThat(founder.arm(member.self()).join()).isFalse();

    child.abort();
    founder.abort();
    await().until(() -> memberEar.leaders.contains(first.self()));
    assertThat(first.followers()).containsExactly(member.self());
    assertThat(first.isTakeoverPossible()).isFalse();
    ClusterNetwork second = joinArmed(first, secondEar);
    assertThat(second.leader()).isEqualTo(first.self());
    first.announceOutOfMemory();
    await().until(() -> memberEar.leaders.contains(second.self()));
    member.sendData(second.self(), 0, new byte[] {3});

    assertThat(secondEar.awaitFrom(member.self(), 1)).containsExactly(new byte[] {3});
    assertThat(member.leader()).isEqualTo(second.self());
    assertThat(second.leader()).isEqualTo(second.self());
    assertThat(memberEar.lost).isEmpty();
    assertThat(memberEar.reasons)
        .containsExactly("its process has ended", OutOfMemoryNotices.REASON);
    assertThatThrownBy(first::claimResult).hasMessageContaining("not the leader any more");
    assertThatThrownBy(member::claimResult).hasMessageContaining("not the leader any more");
    member.announceOutOfMemory();
    await().until(() -> secondEar.lost.contains(member.self()));
    second.claimResult();
  }

  @Test
  void aJvmMayTakeTheAddressOfALeaderThatWasKilledAfterItsClaim() {
    AkkaNetwork founder = (AkkaNetwork) lead(null);
    Ear standbyEar = new Ear();
    ClusterNetwork standby = joinArmed(founder, standbyEar);

    founder.claimResult();
    founder.abort();
    await().until(() -> standbyEar.leaders.contains(standby.self()));
    ClusterNetwork restarted =
        ClusterNetworks.join(address(standby), address(founder), SECRET, false, new Ear());
    opened.add(restarted);

    assertThat(restarted.leader()).isEqualTo(standby.self());
    assertThat(standbyEar.lost).isEmpty();
  }

  @Test
  void theLeadersGoodbyeIsNoLossToTakeOverFrom() {
    ClusterNetwork leader = lead(null);
    Ear standbyEar = new Ear();
    joinArmed(leader, standbyEar);

    leader.close();

    await().until(() -> standbyEar.lost.contains(leader.self()));
    assertThat(standbyEar.leaders).isEmpty();
    assertThatThrownBy(leader::claimResult).hasMessageContaining("closed");
  }

  @Test
  void onlyTheClustersKeysLetAJvmIn() throws IOException {
    Path keys = folder.resolve("keys");
    Path others = folder.resolve("others");
    ClusterKeys.create(keys);
    ClusterKeys.create(others);
    ClusterNetwork leader = lead(keys);

    assertThatThrownBy(() -> join(leader, others, new Ear())).hasMessageContaining("other keys");
    assertThatThrownBy(() -> join(leader, null, new Ear())).hasMessageContaining("--keys");
    ClusterNetwork member = join(leader, keys, new Ear());
    List<byte[]> messages = messages(10);
    messages.forEach(message -> member.send(leader.self(), message));

    assertSame(leaderEar.awaitFrom(member.self(), messages.size()), messages);
    assertThat(leaderEar.lost).isEmpty();
    member.announceOutOfMemory();
    await().until(() -> leaderEar.reasons.contains(OutOfMemoryNotices.REASON));
    assertThat(Files.getPosixFilePermissions(keys.resolve("cluster.p12")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThatThrownBy(() -> ClusterKeys.create(keys)).hasMessageContaining("never overwritten");
  }

  @Test
  void onLoopbackOnlyTheSecretLetsAJvmIn() {
    ClusterNetwork leader = lead(null);
    byte[] other = new byte[16];
    other[15] = 1;

    for (ClusterCredentials wrong :
        List.of(new ClusterCredentials(null, other), new ClusterCredentials(null, null))) {
      assertThatThrownBy(() -> ClusterNetworks.join(address(leader), null, wrong, false, new Ear()))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("other keys");
    }
  }

  /** The same well-formed message goes to the leader without a proof, and then with one. */
  @Test
  void nothingIsReadFromAConnectionThatHasNotProvedItself() {
    ClusterNetwork leader = lead(null);
    Peer member = join(leader, null, new Ear()).self();
    Authenticator proving = Authenticator.choose(SECRET, ANY_PORT, ANY_PORT);
    Authenticator unproven =
        new Authenticator() {
          @Override
          public Future<?> secure(Channel channel, boolean client) {
            return channel.newSucceededFuture();
          }

          @Override
          public Socket connect(InetSocketAddress address) throws IOException {
            return BlockingSockets.open(address, socket -> socket);
          }
        };

    for (Authenticator each : List.of(unproven, proving)) {
      String reason = each.equals(proving) ? "proven" : "unproven";
      FailureNotice notice = new FailureNotice(each, member, leader.self(), reason);
      notice.send(MembershipStatus.LOYAL);
      notice.awaitReceipt();
      notice.close();
    }

    await().until(() -> !leaderEar.reasons.isEmpty());
    assertThat(leaderEar.reasons).containsExactly("proven");
  }

  @Test
  void akkasWarningsReachStandardError() throws IOException {
    ClusterNetwork leader = lead(null);
    PrintStream before = System.err;
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setErr(new PrintStream(err, true, UTF_8));
    try (Socket socket =
        Authenticator.choose(SECRET, ANY_PORT, ANY_PORT).connect(address(leader))) {
      socket.getOutputStream().write(new byte[] {'A', 'K', 'K', 'A', 2, 28, 0, 0, 0});
      byte[] ofAnUnknownVersion = new byte[28];
      ofAnUnknownVersion[0] = 9;
      socket.getOutputStream().write(ofAnUnknownVersion);

      await()
          .untilAsserted(
              () -> assertThat(err.toString(UTF_8)).containsPattern("(WARN|ERROR) akka"));
    } finally {
      System.setErr(before);
    }
  }

  /** Each of these would end a link, or a start, after a suspension that outlasted it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "remote.artery.advanced.quarantine-idle-outbound-after",
        "remote.artery.advanced.give-up-system-message-after",
        "remote.artery.bind.bind-timeout",
        "actor.creation-timeout",
        "actor.unstarted-push-timeout",
        "stream.materializer.creation-timeout"
      })
  void akkasFatalTimersOutlastASuspension(String timer) {
    assertThat(ClusterSystem.configuration(ANY_PORT, true).getDuration("akka." + timer))
        .isGreaterThan(Duration.ofDays(180));
  }

  @Test
  void noiseAtItsPortLeavesTheLeaderWorking() throws IOException {
    ClusterNetwork leader = lead(null);
    Random random = new Random(1);
    for (byte stream = 0; stream < 5; stream++) {
      try (Socket socket = new Socket(LOOPBACK, leader.self().port())) {
        byte[] noise = new byte[200];
        random.nextBytes(noise);
        socket.getOutputStream().write(new byte[] {'A', 'K', 'K', 'A', stream, 100, 0, 0, 0});
        socket.getOutputStream().write(noise);
      }
    }

    ClusterNetwork member = join(leader, null, new Ear());
    member.send(leader.self(), new byte[] {1});

    assertThat(leaderEar.awaitFrom(member.self(), 1)).containsExactly(new byte[] {1});
  }

  @Test
  void mistakesAreNamed() throws IOException {
    InetSocketAddress elsewhere = new InetSocketAddress("192.0.2.1", 7000);
    InetSocketAddress vacant;
    try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
      InetSocketAddress address = new InetSocketAddress(LOOPBACK, taken.getLocalPort());
      assertThatThrownBy(() -> ClusterNetworks.lead(address, SECRET, leaderEar))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("cannot listen at 127.0.0.1:" + address.getPort());
      vacant = address;
    }
    assertThatThrownBy(
            () ->
                ClusterNetworks.join(
                    vacant,
                    null,
                    SECRET,
                    leaderEar,
                    AkkaNetwork.Entry.FOLLOWER,
                    Duration.ofMillis(100)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("nothing listens at");
    assertThatThrownBy(() -> Authenticator.choose(SECRET, elsewhere, elsewhere))
        .hasMessageContaining("needs keys");
    assertThatThrownBy(() -> Authenticator.choose(SECRET, vacant, elsewhere))
        .hasMessageContaining("the leader is on loopback");
    assertThatThrownBy(() -> lead(folder)).hasMessageContaining("cannot read");
    Files.writeString(folder.resolve("cluster.p12"), "not a key");
    assertThatThrownBy(() -> lead(folder)).hasMessageContaining("is damaged");
  }

  private static List<byte[]> messages(int count) {
    Random random = new Random(count);
    List<byte[]> messages = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] message =
          new byte[i == count / 2 ? ReliableLink.WINDOW_BYTES + 1 : random.nextInt(100)];
      random.nextBytes(message);
      messages.add(message);
    }
    return messages;
  }

  private static void assertSame(List<byte[]> received, List<byte[]> sent) {
    assertThat(Arrays.deepEquals(received.toArray(), sent.toArray())).isTrue();
  }

  private static ClusterCredentials credentials(Path keys) {
    return keys == null ? SECRET : new ClusterCredentials(keys, null);
  }

  private ClusterNetwork lead(Path keys) {
    ClusterNetwork network = ClusterNetworks.lead(ANY_PORT, credentials(keys), leaderEar);
    opened.add(network);
    return network;
  }

  private ClusterNetwork join(ClusterNetwork leader, Path keys, Ear ear) {
    ClusterNetwork network =
        ClusterNetworks.join(address(leader), null, credentials(keys), false, ear);
    opened.add(network);
    return network;
  }

  private ClusterNetwork joinArmed(ClusterNetwork leader, Ear ear) {
    ClusterNetwork network = ClusterNetworks.join(address(leader), null, SECRET, true, ear);
    opened.add(network);
    assertThat(leader.arm(network.self()).join()).isTrue();
    assertThat(leader.isTakeoverPossible()).isTrue();
    return network;
  }

  private static InetSocketAddress address(ClusterNetwork network) {
    return new InetSocketAddress(network.self().host(), network.self().port());
  }
}
