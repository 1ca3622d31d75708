package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's links, and its verdicts on who is lost. One thread owns it.
 *
 * <p>A peer whose heartbeat is late is probed: a refused connection proves it dead, whereas the
 * port of a paused process still accepts. A peer that stays silent is given up. Silence is counted
 * in this JVM's own ticks, so time for which it was itself stopped is held against nobody.
 *
 * <p>Only the leader drops a member. A follower that loses another complains to the leader, and one
 * that loses the leader is finished, so at most one side of a partition goes on.
 */
final class LinkSupervisor {
  static final Duration TICK = Duration.ofMillis(200);
  static final Duration SILENCE = Duration.ofSeconds(12);
  private static final long SILENT_TICKS = SILENCE.dividedBy(TICK);
  private static final int PROBE_TICKS = 4;
  private static final String DROPPED = "this JVM was dropped from the cluster";

  /** What the switchboard needs of the world. */
  interface Outside {
    Consumer<LinkFrame> wireTo(Peer peer);

    /** Tries the peer's port, and reports a refusal to {@link LinkSupervisor#refused}. */
    void probe(Peer peer);

    /** Takes a member out of the cluster, so that the others forget it too. */
    void down(Peer peer);
  }

  /** A JVM's place in its cluster. */
  record Admission(Peer leader, long clockOffsetNanos) {}

  final CompletableFuture<Admission> admission = new CompletableFuture<>();

  /** Completes when all peers have acknowledged {@link #sayGoodbye}, or are lost. */
  final CompletableFuture<Boolean> farewell = new CompletableFuture<>();

  private final Peer self;
  private final Outside outside;
  private final ClusterNetwork.Listener listener;
  private final Map<Long, ReliableLink> links = new HashMap<>();
  private final Set<Long> gone = new HashSet<>();
  private final ClockOffset clock = new ClockOffset();
  private @Nullable Peer leader;
  private boolean leaving;

  LinkSupervisor(Peer self, Outside outside, ClusterNetwork.Listener listener) {
    this.self = self;
    this.outside = outside;
    this.listener = listener;
  }

  /** The cluster has this member. It may say so more than once. */
  void memberSeen(Peer member, boolean leads) {
    if (leads && leader == null) {
      leader = member;
      if (isLeader()) {
        admission.complete(new Admission(self, 0));
      } else {
        ping(member);
      }
    } else if (isLeader() && !member.equals(self)) {
      open(member);
    }
  }

  /** The cluster no longer has this member. */
  void memberGone(Peer member) {
    if (member.equals(self)) {
      loseAll(DROPPED);
    } else if (isLeader() || member.equals(leader)) {
      lose(member, "another JVM took its address");
    } else {
      forget(member);
    }
  }

  /** Queues a message for the next {@link #flush}. */
  void send(Peer to, byte[] message) {
    if (to.equals(self)) {
      listener.received(self, message);
    } else {
      queue(to, MessageFragment.Kind.DATA, message);
    }
  }

  void flush() {
    links.values().forEach(ReliableLink::flush);
  }

  void receive(LinkFrame frame) {
    ReliableLink link = frame.to() == self.uid() ? linkTo(frame.from()) : null;
    if (link == null) {
      return;
    }
    if (!frame.pieces().isEmpty() && frame.pieces().get(0).kind() == MessageFragment.Kind.FAILURE) {
      read(link, MessageFragment.Kind.FAILURE, frame.pieces().get(0).bytes());
      return;
    }
    try {
      link.receive(frame, (kind, message) -> read(link, kind, message));
    } catch (RuntimeException unreadable) {
      lose(link.peer(), "a message from it could not be read: " + unreadable.getMessage());
    }
    checkFarewell();
  }

  void tick() {
    for (ReliableLink link : List.copyOf(links.values())) {
      int silentTicks = link.tick();
      if (silentTicks > SILENT_TICKS && mayJudge(link.peer())) {
        lose(link.peer(), "it was silent for " + SILENCE.toSeconds() + " s");
      } else if (silentTicks % PROBE_TICKS == 0) {
        outside.probe(link.peer());
      }
    }
  }

  /** A follower that does not hear the leader either is likelier deaf than the other is mute. */
  private boolean mayJudge(Peer peer) {
    ReliableLink toLeader = leader == null || peer.equals(leader) ? null : links.get(leader.uid());
    return toLeader == null || toLeader.silentTicks() < SILENT_TICKS / 2;
  }

  void refused(Peer peer) {
    lose(peer, "its process has ended");
  }

  void sayGoodbye() {
    leaving = true;
    links
        .values()
        .forEach(
            link -> link.add(MessageFragment.whole(MessageFragment.Kind.GOODBYE, new byte[0])));
    flush();
    checkFarewell();
  }

  void loseAll(String reason) {
    if (isLeader()) {
      List.copyOf(links.values()).forEach(link -> lose(link.peer(), reason));
    } else if (leader != null) {
      lose(leader, reason);
    }
  }

  private boolean isLeader() {
    return self.equals(leader);
  }

  /** Followers link up on first use, as gossip may not yet have told one of the other. */
  private @Nullable ReliableLink linkTo(Peer peer) {
    ReliableLink link = links.get(peer.uid());
    boolean follows = leader != null && !isLeader() && !gone.contains(leader.uid());
    return link == null && follows ? open(peer) : link;
  }

  private @Nullable ReliableLink open(Peer peer) {
    if (leaving || gone.contains(peer.uid())) {
      return null;
    }
    return links.computeIfAbsent(
        peer.uid(), uid -> new ReliableLink(self, peer, outside.wireTo(peer)));
  }

  private void queue(Peer to, MessageFragment.Kind kind, byte[] message) {
    ReliableLink link = linkTo(to);
    if (link != null) {
      link.add(MessageFragment.whole(kind, message));
    }
  }

  private void ping(Peer to) {
    queue(to, MessageFragment.Kind.PING, ClockOffset.ping(System.nanoTime()));
    flush();
  }

  private void read(ReliableLink link, MessageFragment.Kind kind, byte[] message) {
    Peer from = link.peer();
    if (!links.containsKey(from.uid())) {
      return;
    }
    switch (kind) {
      case DATA -> listener.received(from, message);
      case PING ->
          queue(from, MessageFragment.Kind.PONG, ClockOffset.pong(message, System.nanoTime()));
      case PONG -> readPong(from, message);
      case COMPLAINT -> readComplaint(from, ByteBuffer.wrap(message).getLong());
      case DISMISSAL -> lose(from, DROPPED + ": " + new String(message, StandardCharsets.UTF_8));
      case GOODBYE -> readGoodbye(link);
      case FAILURE -> lose(from, new String(message, StandardCharsets.UTF_8));
    }
  }

  private void readPong(Peer from, byte[] pong) {
    if (clock.add(pong, System.nanoTime())) {
      admission.complete(new Admission(from, clock.nanos()));
    } else {
      ping(from);
    }
  }

  private void readComplaint(Peer from, long uid) {
    ReliableLink accused = links.get(uid);
    if (accused != null && isLeader()) {
      lose(accused.peer(), "the JVM at " + from + " cannot reach it");
    }
  }

  private void readGoodbye(ReliableLink link) {
    link.beat();
    if (isLeader() || link.peer().equals(leader)) {
      lose(link.peer(), "it closed its connection");
    } else {
      forget(link.peer());
    }
  }

  private void lose(Peer peer, String reason) {
    if (isLeader()) {
      // One that was only stopped finds this when it wakes, and need not wait out a silence.
      queue(peer, MessageFragment.Kind.DISMISSAL, reason.getBytes(StandardCharsets.UTF_8));
      flush();
    }
    if (!forget(peer) || leaving || leader == null) {
      return;
    }
    if (isLeader()) {
      outside.down(peer);
      listener.lost(peer, reason);
    } else if (peer.equals(leader)) {
      links.clear();
      String failure = "the JVM at " + peer + " was lost before it let this one in: " + reason;
      if (!admission.completeExceptionally(new RunFailedException(failure, null))) {
        listener.lost(peer, reason);
      }
    } else {
      byte[] uid = ByteBuffer.allocate(Long.BYTES).putLong(peer.uid()).array();
      queue(leader, MessageFragment.Kind.COMPLAINT, uid);
      flush();
    }
  }

  private boolean forget(Peer peer) {
    gone.add(peer.uid());
    boolean known = links.remove(peer.uid()) != null;
    checkFarewell();
    return known;
  }

  private void checkFarewell() {
    if (leaving && links.values().stream().allMatch(ReliableLink::isDrained)) {
      farewell.complete(true);
    }
  }
}
