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
 * Keeps one JVM's links on the control lane, and detects lost peers. One thread owns it.
 *
 * <p>A peer whose heartbeat is late is probed: a refused connection proves it dead, whereas the
 * port of a paused process still accepts. A peer that stays silent is declared lost. Silence is
 * counted in this JVM's own ticks, so time for which this JVM was itself stopped counts against no
 * peer.
 *
 * <p>Only the leader drops a member. A follower that loses another reports that to the leader, and
 * one that loses the leader ends, so at most one side of a partition continues.
 */
final class LinkSupervisor {
  static final Duration TICK = Duration.ofMillis(200);
  static final Duration SILENCE = Duration.ofSeconds(12);
  private static final long SILENT_TICKS = SILENCE.dividedBy(TICK);
  private static final int PROBE_TICKS = 4;

  /**
   * Two followers exchange a heartbeat only once in this many ticks, and never probe each other,
   * since the leader finds a dead one. Their pairs are many, and share the links with the data.
   */
  private static final int TICKS_BETWEEN_FOLLOWERS = 5;

  private static final String DROPPED = "this JVM was dropped from the cluster";

  /** The supervisor's access to sockets and to the Akka cluster, which tests replace. */
  interface Environment {
    Consumer<LinkFrame> wireTo(Peer peer);

    /** Closes the connections to a peer that is gone, after what has been sent on them. */
    void hangUp(Peer peer);

    /** Tries the peer's port, and reports a refusal to {@link LinkSupervisor#refused}. */
    void probe(Peer peer);

    /** Takes a member out of the cluster, so that the others forget it too. */
    void down(Peer peer);
  }

  /** What a JVM learns when it is admitted: its leader, and the offset of the leader's clock. */
  record Admission(Peer leader, long clockOffsetNanos) {}

  final CompletableFuture<Admission> admission = new CompletableFuture<>();

  /** Completes when all peers have acknowledged {@link #sayGoodbye}, or are lost. */
  final CompletableFuture<Boolean> goodbyeAcknowledged = new CompletableFuture<>();

  private final Peer self;
  private final Environment environment;
  private final ClusterNetwork.Listener listener;
  private final Map<Long, ReliableLink> links = new HashMap<>();
  private final Set<Long> gone = new HashSet<>();
  private final ClockOffset clock = new ClockOffset();
  private @Nullable Peer leader;
  private boolean leaving;
  private long ticks;

  LinkSupervisor(Peer self, Environment environment, ClusterNetwork.Listener listener) {
    this.self = self;
    this.environment = environment;
    this.listener = listener;
  }

  /** Notes that the cluster has a member. It may be called more than once for each. */
  void memberAdded(Peer member, boolean leads) {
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

  /** Notes that the cluster no longer has a member. */
  void memberGone(Peer member) {
    if (member.equals(self)) {
      loseAll(DROPPED);
    } else if (isLeader() || member.equals(leader)) {
      lose(member, "another JVM took its address");
    } else {
      forget(member);
    }
  }

  /** Exchanges heartbeats with a peer from now on, because data travels to or from it. */
  void watch(Peer peer) {
    linkTo(peer);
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
    if (!frame.fragments().isEmpty()
        && frame.fragments().get(0).kind() == MessageFragment.Kind.FAILURE) {
      read(link, MessageFragment.Kind.FAILURE, frame.fragments().get(0).bytes());
      return;
    }
    try {
      link.receive(frame, (kind, message) -> read(link, kind, message));
    } catch (RuntimeException unreadable) {
      lose(link.peer(), "a message from it could not be read: " + unreadable.getMessage());
    }
    checkGoodbyeAcknowledged();
  }

  void tick() {
    ticks++;
    for (ReliableLink link : List.copyOf(links.values())) {
      boolean withLeader = isLeader() || link.peer().equals(leader);
      if (withLeader || ticks % TICKS_BETWEEN_FOLLOWERS == 0) {
        link.keepAlive();
      }
      int silentTicks = link.countSilence();
      long allowedTicks = SILENT_TICKS + (withLeader ? 0 : 2 * TICKS_BETWEEN_FOLLOWERS);
      if (silentTicks > allowedTicks && mayDeclareLost(link.peer())) {
        lose(link.peer(), "it was silent for " + SILENCE.toSeconds() + " s");
      } else if (withLeader && silentTicks % PROBE_TICKS == 0) {
        environment.probe(link.peer());
      }
    }
  }

  /**
   * Returns whether this JVM may declare a silent peer lost. A follower that does not hear the
   * leader either has probably lost its own connection.
   */
  private boolean mayDeclareLost(Peer peer) {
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
    checkGoodbyeAcknowledged();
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

  /**
   * Returns the link to a peer. Followers open links to each other on first use, as gossip may not
   * yet have told one of the other.
   */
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
        peer.uid(), uid -> new ReliableLink(self, peer, environment.wireTo(peer)));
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
      case PEER_UNREACHABLE -> readPeerUnreachable(from, ByteBuffer.wrap(message).getLong());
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

  private void readPeerUnreachable(Peer from, long uid) {
    ReliableLink suspect = links.get(uid);
    if (suspect != null && isLeader()) {
      lose(suspect.peer(), "the JVM at " + from + " cannot reach it");
    }
  }

  private void readGoodbye(ReliableLink link) {
    link.sendHeartbeat();
    if (isLeader() || link.peer().equals(leader)) {
      lose(link.peer(), "it closed its connection");
    } else {
      forget(link.peer());
    }
  }

  void lose(Peer peer, String reason) {
    if (isLeader()) {
      // A peer that was only suspended reads this when it wakes, and need not wait for a timeout.
      queue(peer, MessageFragment.Kind.DISMISSAL, reason.getBytes(StandardCharsets.UTF_8));
      flush();
    }
    if (!forget(peer) || leaving || leader == null) {
      return;
    }
    if (isLeader()) {
      environment.down(peer);
      listener.lost(peer, reason);
    } else if (peer.equals(leader)) {
      links.clear();
      String failure = "the JVM at " + peer + " was lost before it let this one in: " + reason;
      if (!admission.completeExceptionally(new RunFailedException(failure, null))) {
        listener.lost(peer, reason);
      }
    } else {
      byte[] uid = ByteBuffer.allocate(Long.BYTES).putLong(peer.uid()).array();
      queue(leader, MessageFragment.Kind.PEER_UNREACHABLE, uid);
      flush();
    }
  }

  private boolean forget(Peer peer) {
    if (gone.add(peer.uid())) {
      environment.hangUp(peer);
    }
    boolean known = links.remove(peer.uid()) != null;
    checkGoodbyeAcknowledged();
    return known;
  }

  private void checkGoodbyeAcknowledged() {
    if (leaving && links.values().stream().allMatch(ReliableLink::isDrained)) {
      goodbyeAcknowledged.complete(true);
    }
  }
}
