package dev.chareot.runtime.internal.network;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One of a JVM's independent paths to its peers, with a thread and connections of its own. Only
 * {@link #send} may be called from another thread.
 */
abstract class Lane {
  final Peer self;
  final EventLoops loops;
  final int number;
  private final ClusterPort port;
  private final Map<Peer, OutboundConnection> connections = new HashMap<>();
  private boolean flushDue;

  Lane(Peer self, EventLoops loops, ClusterPort port, int number) {
    this.self = self;
    this.loops = loops;
    this.port = port;
    this.number = number;
  }

  abstract void receive(LinkFrame frame);

  /** Queues a message for the next {@link #flush}. */
  abstract void queue(Peer to, byte[] message);

  abstract void flush();

  final void send(Peer to, byte[] message) {
    loops.execute(
        number,
        () -> {
          queue(to, message);
          flushSoon();
        });
  }

  /**
   * Queues a flush behind the messages that already wait for the thread, so that they share a
   * frame.
   */
  private void flushSoon() {
    if (!flushDue) {
      flushDue = true;
      loops.execute(
          number,
          () -> {
            flushDue = false;
            flush();
          });
    }
  }

  final Consumer<LinkFrame> connectionTo(Peer peer) {
    return connections.computeIfAbsent(peer, to -> new OutboundConnection(port, self, to, number))
        ::send;
  }

  final void disconnect(Peer peer) {
    OutboundConnection connection = connections.remove(peer);
    if (connection != null) {
      connection.close();
    }
  }
}
