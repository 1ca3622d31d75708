package dev.chareot.runtime.internal.network;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries one lane's frames to one peer. It connects when it has a frame and no connection. Frames
 * are lost with a connection that fails, and the {@link ReliableLink} sends them again. The lane's
 * thread owns it.
 */
final class OutboundConnection {
  private final ClusterPort port;
  private final InetSocketAddress address;
  private final LinkHeader header;

  /** The frames that wait for a connection to open. While there are any, one is being opened. */
  private final List<LinkFrame> waiting = new ArrayList<>();

  private @Nullable Channel channel;
  private boolean closed;

  OutboundConnection(ClusterPort port, Peer from, Peer to, int lane) {
    this.port = port;
    this.address = new InetSocketAddress(to.host(), to.port());
    this.header = new LinkHeader(from, to.uid(), lane);
  }

  void send(LinkFrame frame) {
    if (channel != null && channel.isActive()) {
      write(channel, frame);
      return;
    }
    waiting.add(frame);
    if (waiting.size() == 1) {
      Future<Channel> opening = port.connect(address, header.lane());
      opening.addListener(done -> opened(opening.getNow()));
    }
  }

  private void opened(@Nullable Channel open) {
    channel = open;
    if (open != null) {
      ChannelFuture unused =
          open.write(header.writeTo(open.alloc().ioBuffer()), open.voidPromise());
      waiting.forEach(frame -> write(open, frame));
    }
    waiting.clear();
    if (closed) {
      close();
    }
  }

  /** A failed write reaches the pipeline, which closes the connection. */
  private static void write(Channel open, LinkFrame frame) {
    ChannelFuture unused =
        open.writeAndFlush(
            LinkFrameCodec.write(frame, open.alloc().ioBuffer(LinkFrameCodec.encodedBytes(frame))),
            open.voidPromise());
  }

  /**
   * Closes the connection, after the frames that the socket has taken or that wait for it to open.
   */
  void close() {
    closed = true;
    if (channel != null) {
      ChannelFuture unused = channel.close();
    }
  }
}
