package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DataLaneTest {
  private static final int LANE = 1;

  /** One JVM's end, with a real port and no cluster. */
  private static final class End implements AutoCloseable, DataLane.Listener {
    final Ear ear = new Ear();
    final EventLoops loops = new EventLoops(ear::ranOutOfMemory);
    final List<Channel> accepted = new CopyOnWriteArrayList<>();
    final List<Peer> opened = new CopyOnWriteArrayList<>();
    final DataLane lane;

    End(long uid) {
      ClusterPort port = new ClusterPort(loops, new LoopbackAuthenticator(new byte[16]));
      InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      InetSocketAddress own =
          (InetSocketAddress) port.listen(any).syncUninterruptibly().channel().localAddress();
      Peer self = new Peer(Endpoints.host(own), own.getPort(), uid);
      lane = new DataLane(self, loops, port, LANE, this);
      lane.start();
      port.serve(
          LinkHeader.MAGIC,
          channel -> {
            accepted.add(channel);
            return new InboundConnection(loops, number -> lane);
          });
    }

    @Override
    public void linkOpened(Peer peer) {
      opened.add(peer);
    }

    @Override
    public void received(Peer from, byte[] message) {
      if (message.length == 0) {
        throw new AssertionError("an observer's own mistake");
      }
      ear.received(from, message);
    }

    @Override
    public void linkFailed(Peer peer, String reason) {
      ear.lost(peer, reason);
    }

    void breakConnections() {
      accepted.forEach(channel -> channel.close().syncUninterruptibly());
    }

    @Override
    public void close() {
      loops.close();
    }
  }

  @Test
  void everyMessageArrivesOnceAndInOrderThoughConnectionsBreak() {
    int burst = 500;
    int bursts = 3;
    try (End sender = new End(1);
        End receiver = new End(2)) {
      for (int sent = 1; sent <= bursts * burst; sent++) {
        sender.lane.send(receiver.lane.self, ByteBuffer.allocate(10_000).putInt(sent).array());
        if (sent % burst == 0) {
          receiver.ear.awaitFrom(sender.lane.self, sent - burst + 1);
          receiver.breakConnections();
          sender.breakConnections();
        }
      }

      assertThat(receiver.ear.awaitFrom(sender.lane.self, bursts * burst))
          .map(message -> ByteBuffer.wrap(message).getInt())
          .isEqualTo(IntStream.rangeClosed(1, bursts * burst).boxed().toList());
      assertThat(receiver.accepted).hasSizeGreaterThanOrEqualTo(bursts);
      assertThat(sender.ear.lost).isEmpty();
      assertThat(sender.opened).containsExactly(receiver.lane.self);
      assertThat(receiver.opened).containsExactly(sender.lane.self);
    }
  }

  @Test
  void anErrorInAListenerFailsTheLinkAndIsNotSwallowed() {
    try (End sender = new End(1);
        End receiver = new End(2)) {
      sender.lane.send(receiver.lane.self, new byte[0]);

      await().until(() -> !receiver.ear.reasons.isEmpty());
      assertThat(receiver.ear.reasons.peek()).contains("an observer's own mistake");
    }
  }

  @Test
  void theOldestOfTooManyUnprovenConnectionsIsClosed() throws IOException {
    List<Socket> silent = new ArrayList<>();
    try (End end = new End(1)) {
      while (silent.size() <= ClusterPort.MOST_UNPROVEN) {
        silent.add(new Socket(InetAddress.getLoopbackAddress(), end.lane.self.port()));
      }
      silent.get(0).setSoTimeout((int) Authenticator.HANDSHAKE_TIMEOUT.dividedBy(2).toMillis());

      assertThat(silent.get(0).getInputStream().read()).isEqualTo(-1);
    } finally {
      for (Socket socket : silent) {
        socket.close();
      }
    }
  }
}
