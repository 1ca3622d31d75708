package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LinkSupervisorTest {
  private final Map<Long, Jvm> jvms = new HashMap<>();
  private final Queue<LinkFrame> wire = new ArrayDeque<>();
  private final Jvm leader = new Jvm(0);
  private final Jvm first = new Jvm(1);
  private final Jvm second = new Jvm(2);
  private BiPredicate<Jvm, Jvm> cut = (from, to) -> false;

  @BeforeEach
  void form() {
    for (Jvm jvm : List.of(leader, first, second)) {
      jvm.board.memberAdded(jvm.peer, false);
      leader.board.memberAdded(jvm.peer, false);
    }
    pass(1);
    first.board.watch(second.peer);
    pass(1);
  }

  @Test
  void tenSecondsWithoutAConnectionLoseNothingAndNobody() {
    cut = (from, to) -> true;
    leader.board.send(first.peer, new byte[] {5});
    leader.board.flush();
    pass(10);
    cut = (from, to) -> false;
    pass(20);

    assertThat(first.ear.from(leader.peer)).containsExactly(new byte[] {5});
    assertThat(jvms.values()).allMatch(jvm -> jvm.ear.lost.isEmpty());
  }

  @Test
  void onlyTheLeadersSideOfAPartitionGoesOn() {
    cut = (from, to) -> from.equals(leader) || to.equals(leader);
    pass(13);

    assertThat(leader.ear.lost).containsExactlyInAnyOrder(first.peer, second.peer);
    assertThat(leader.downed).containsExactlyInAnyOrder(first.peer, second.peer);
    assertThat(first.ear.lost).containsExactly(leader.peer);
    assertThat(second.ear.lost).containsExactly(leader.peer);
  }

  @Test
  void ofTwoFollowersThatCannotReachEachOtherOneIsDropped() {
    cut = (from, to) -> !from.equals(leader) && !to.equals(leader);
    pass(40);

    assertThat(leader.ear.lost).hasSize(1);
    assertThat(first.ear.lost.size() + second.ear.lost.size()).isOne();
  }

  @Test
  void aDeafFollowerDoesNotGetAHealthyOneDropped() {
    cut = (from, to) -> from.equals(second) && to.equals(first);
    pass(1);
    cut = (from, to) -> to.equals(first);
    pass(40);

    assertThat(leader.ear.lost).containsExactly(first.peer);
  }

  @Test
  void nothingIsHeardFromALostPeerOrAStranger() {
    Jvm stranger = new Jvm(3);
    stranger.board.memberAdded(stranger.peer, false);
    stranger.board.receive(new LinkFrame(leader.peer, 3, 0, 0, 0, LinkFrame.NO_GAP, List.of()));
    leader.board.refused(first.peer);
    leader.board.refused(first.peer);
    for (Jvm jvm : List.of(first, stranger)) {
      jvm.board.send(leader.peer, new byte[1]);
      jvm.board.flush();
    }
    pass(1);

    assertThat(leader.ear.lost).containsExactly(first.peer);
    assertThat(leader.ear.heard).isEmpty();
  }

  @Test
  void fragmentsThatDoNotFitTogetherCostOnlyTheirSender() {
    for (int number = 0; number < 20; number++) {
      MessageFragment fragment =
          new MessageFragment(
              MessageFragment.Kind.DATA, Integer.MAX_VALUE - number, new byte[1], 0, 1);
      leader.board.receive(
          new LinkFrame(first.peer, 0, number, 0, 0, LinkFrame.NO_GAP, List.of(fragment)));
    }

    assertThat(leader.ear.lost).containsExactly(first.peer);
  }

  @Test
  void theQuickestRoundTripGivesTheClocksOffset() {
    ClockOffset offset = new ClockOffset();
    offset.add(ClockOffset.pong(ClockOffset.ping(0), 5090), 100);
    offset.add(ClockOffset.pong(ClockOffset.ping(100), 5105), 110);
    offset.add(ClockOffset.pong(ClockOffset.ping(200), 5210), 300);

    assertThat(offset.nanos()).isEqualTo(5000);
  }

  private void pass(int seconds) {
    for (long tick = 0; tick < seconds * 1000L / LinkSupervisor.TICK.toMillis(); tick++) {
      jvms.values().forEach(jvm -> jvm.board.tick());
      for (LinkFrame frame = wire.poll(); frame != null; frame = wire.poll()) {
        if (!cut.test(jvms.get(frame.from().uid()), jvms.get(frame.to()))) {
          jvms.get(frame.to()).board.receive(frame);
        }
      }
    }
  }

  private final class Jvm implements LinkSupervisor.Environment {
    final Peer peer;
    final Ear ear = new Ear();
    final List<Peer> downed = new ArrayList<>();
    final LinkSupervisor board;

    Jvm(int number) {
      peer = new Peer("127.0.0.1", number, number);
      board = new LinkSupervisor(peer, number == 0, this, ear);
      jvms.put(peer.uid(), this);
    }

    @Override
    public Consumer<LinkFrame> wireTo(Peer to) {
      return wire::add;
    }

    @Override
    public void hangUp(Peer gone) {}

    @Override
    public void probe(Peer late) {}

    @Override
    public void prepareNotice(Peer to) {}

    @Override
    public long nanoTime() {
      return 0;
    }

    @Override
    public void down(Peer member) {
      downed.add(member);
    }
  }
}
