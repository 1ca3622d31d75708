package dev.chareot.runtime.internal.network;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One JVM's links on the control lane. A link that was closed is never opened again. */
final class ControlLinks {
  final Peer self;
  private final LinkSupervisor.Environment environment;
  private final Map<Long, ReliableLink> links = new LinkedHashMap<>();
  private final Set<Long> gone = new HashSet<>();
  private boolean opening = true;

  ControlLinks(Peer self, LinkSupervisor.Environment environment) {
    this.self = self;
    this.environment = environment;
  }

  @Nullable ReliableLink get(long uid) {
    return links.get(uid);
  }

  boolean has(Peer peer) {
    return links.containsKey(peer.uid());
  }

  boolean isGone(Peer peer) {
    return gone.contains(peer.uid());
  }

  List<ReliableLink> all() {
    return List.copyOf(links.values());
  }

  List<Peer> peers() {
    return links.values().stream().map(ReliableLink::peer).toList();
  }

  /** Returns the link to a peer, which is opened if it still may be. */
  @Nullable ReliableLink open(Peer peer) {
    ReliableLink link = links.get(peer.uid());
    if (link == null && opening && !isGone(peer) && !peer.equals(self)) {
      link = new ReliableLink(self, peer, environment.wireTo(peer));
      links.put(peer.uid(), link);
    }
    return link;
  }

  void stopOpening() {
    opening = false;
  }

  /** Sends a message at once, if there is a link to the peer. */
  void tell(Peer to, MessageFragment.Kind kind, byte[] message) {
    ReliableLink link = links.get(to.uid());
    if (link != null) {
      link.add(MessageFragment.whole(kind, message));
      link.flush();
    }
  }

  void tell(Peer to, MessageFragment.Kind kind, String text) {
    tell(to, kind, text.getBytes(StandardCharsets.UTF_8));
  }

  void tell(Peer to, MessageFragment.Kind kind, long number) {
    tell(to, kind, ByteBuffer.allocate(Long.BYTES).putLong(number).array());
  }

  static String text(byte[] message) {
    return new String(message, StandardCharsets.UTF_8);
  }

  static long number(byte[] message) {
    return ByteBuffer.wrap(message).getLong();
  }

  void flush() {
    links.values().forEach(ReliableLink::flush);
  }

  boolean areDrained() {
    return links.values().stream().allMatch(ReliableLink::isDrained);
  }

  /** Ends all traffic with a peer, and returns whether there was a link to it. */
  boolean close(Peer peer) {
    if (gone.add(peer.uid())) {
      environment.hangUp(peer);
    }
    return links.remove(peer.uid()) != null;
  }

  void closeAll() {
    stopOpening();
    peers().forEach(this::close);
  }
}
