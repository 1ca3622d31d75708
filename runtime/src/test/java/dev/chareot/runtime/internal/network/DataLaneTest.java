package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DataLaneTest {
  private static final int LANE = 1;

  /** One JVM's end, with a real port and no cluster. */
  private static final class End implements AutoCloseable {
    final Ear ear = new Ear();
    final EventLoops loops = new EventLoops(ear::ranOutOfMemory);
    final List<Channel> accepted = new CopyOnWriteArrayList<>();
    final DataLane lane;

    End(long uid) {
      ClusterPort port = new ClusterPort(loops, new LoopbackAuthenticator(new byte[16]));
      InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      InetSocketAddress own =
          (InetSocketAddress) port.listen(any).syncUninterruptibly().channel().localAddress();
      Peer self = new Peer(Endpoints.host(own), own.getPort(), uid);
      lane = new DataLane(self, loops, port, LANE, ear::received, ear::lost);
      lane.start();
      port.serve(
          LinkHeader.MAGIC,
          channel -> {
            accepted.add(channel);
            return new InboundConnection(loops, number -> lane);
          });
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
    }
  }
}
