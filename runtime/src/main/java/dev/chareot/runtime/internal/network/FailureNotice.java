package dev.chareot.runtime.internal.network;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a peer why this JVM cannot go on. The trouble may have killed the network's threads, so the
 * notice goes over a connection of its own, from the calling thread. The heap may be full, so the
 * connection and the bytes are made beforehand.
 */
final class FailureNotice {
  private final Authenticator authenticator;
  private final InetSocketAddress address;
  private final byte[] header;
  private final ByteBuffer frame;
  private volatile @Nullable Socket socket;
  private volatile boolean closed;
  private boolean sent;

  FailureNotice(Authenticator authenticator, Peer from, Peer to, String reason) {
    this.authenticator = authenticator;
    this.address = new InetSocketAddress(to.host(), to.port());
    this.header =
        ByteBufUtil.getBytes(
            new LinkHeader(from, to.uid(), EventLoops.CONTROL_LANE).writeTo(Unpooled.buffer()));
    this.frame = ByteBuffer.wrap(encode(from, to, reason));
    // This links the call while there is memory for that.
    LinkFrameCodec.renumber(frame, MembershipStatus.DESERTED);
  }

  /** Opens the connection, unless it is open. */
  synchronized void prepare() {
    try {
      if (socket == null && !closed) {
        Socket opened = authenticator.connect(address);
        socket = opened;
        opened.setKeepAlive(true);
        opened.setTcpNoDelay(true);
        // This also loads and links all that the later write needs.
        opened.getOutputStream().write(header);
        if (closed) {
          opened.close();
        }
      }
    } catch (IOException notNow) {
      // Sending tries once more.
    }
  }

  /** Sends the notice, with the sender's {@link MembershipStatus#stamp}. */
  synchronized void send(long stamp) {
    prepare();
    Socket open = socket;
    try {
      if (open != null && !sent) {
        LinkFrameCodec.renumber(frame, stamp);
        open.getOutputStream().write(frame.array());
        sent = true;
      }
    } catch (IOException unreachable) {
      // The peer will find this JVM lost, if without the reason.
    }
  }

  /**
   * Waits for the peer to hang up, which it does once it has read the notice. Only then may this
   * JVM end.
   */
  void awaitReceipt() {
    Socket open = socket;
    try {
      if (open != null) {
        open.shutdownOutput();
        int unused = open.getInputStream().read();
      }
    } catch (IOException gone) {
      // There is nothing more to wait for.
    }
  }

  /** Does not wait for a connection that is being opened, which then closes itself. */
  void close() {
    closed = true;
    Socket open = socket;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException alreadyBroken) {
      // Nothing was to be sent on it any more.
    }
  }

  private static byte[] encode(Peer from, Peer to, String reason) {
    MessageFragment fragment =
        MessageFragment.whole(
            MessageFragment.Kind.FAILURE, reason.getBytes(StandardCharsets.UTF_8));
    LinkFrame frame = new LinkFrame(from, to.uid(), 0, 0, 0, LinkFrame.NO_GAP, List.of(fragment));
    return ByteBufUtil.getBytes(LinkFrameCodec.write(frame, Unpooled.buffer()));
  }
}
