package dev.chareot.runtime.internal.network;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A lane for the workers' data. It opens its link to a peer when either end first uses it. */
final class DataLane extends Lane {
  /** Heartbeats here only repair a broken connection, so they can be rare. */
  private static final Duration TICK = Duration.ofSeconds(1);

  /** The control lane finds a dead peer sooner. This limit is for a connection that hangs alone. */
  private static final Duration SILENCE = Duration.ofSeconds(30);

  private final Listener listener;
  private final Map<Peer, ReliableLink> links = new HashMap<>();
  private final Set<ReliableLink> unflushed = new LinkedHashSet<>();
  private final Set<Peer> gone = new HashSet<>();

  /** Is called on the lane's thread. */
  interface Listener {
    void linkOpened(Peer peer);

    void received(Peer from, byte[] message);

    /** Called when the link to a peer has failed for good. */
    void linkFailed(Peer peer, String reason);
  }

  DataLane(Peer self, EventLoops loops, ClusterPort port, int number, Listener listener) {
    super(self, loops, port, number);
    this.listener = listener;
  }

  /** Starts the heartbeats, and with them the lane's thread. */
  void start() {
    loops.repeat(number, TICK, this::tick);
  }

  @Override
  void receive(LinkFrame frame) {
    ReliableLink link = frame.to() == self.uid() ? linkTo(frame.from()) : null;
    if (link == null) {
      return;
    }
    try {
      link.receive(frame, (kind, message) -> listener.received(link.peer(), message));
    } catch (RuntimeException unreadable) {
      fail(link.peer(), "a message from it could not be read: " + unreadable.getMessage());
    }
  }

  @Override
  void queue(Peer to, byte[] message) {
    ReliableLink link = linkTo(to);
    if (link != null) {
      link.add(MessageFragment.whole(MessageFragment.Kind.DATA, message));
      unflushed.add(link);
    }
  }

  @Override
  void flush() {
    unflushed.forEach(ReliableLink::flush);
    unflushed.clear();
  }

  private @Nullable ReliableLink linkTo(Peer peer) {
    return gone.contains(peer) ? null : links.computeIfAbsent(peer, this::open);
  }

  private ReliableLink open(Peer peer) {
    listener.linkOpened(peer);
    return new ReliableLink(self, peer, connectionTo(peer));
  }

  private void tick() {
    for (ReliableLink link : List.copyOf(links.values())) {
      link.keepAlive();
      if (link.countSilence() > SILENCE.dividedBy(TICK)) {
        fail(link.peer(), "one of its connections was silent for " + SILENCE.toSeconds() + " s");
      }
    }
  }

  private void fail(Peer peer, String reason) {
    forget(peer);
    listener.linkFailed(peer, reason);
  }

  void forget(Peer peer) {
    gone.add(peer);
    unflushed.remove(links.remove(peer));
    disconnect(peer);
  }
}
