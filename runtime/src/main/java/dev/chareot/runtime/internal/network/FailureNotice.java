package dev.chareot.runtime.internal.network;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a peer why this JVM cannot go on. The trouble may have killed Artery's threads, so the
 * notice goes over a connection of its own, from the calling thread, in Artery's format. The heap
 * may be full, so the connection and the bytes are made beforehand.
 */
final class FailureNotice {
  /** Artery's magic word, and the number of its stream for ordinary messages. */
  private static final byte[] CONNECTION_HEADER = {'A', 'K', 'K', 'A', 2};

  /** Version, flags and compression tables, all 0; the uid; the serializer; and three offsets. */
  private static final int FIXED_HEADER_BYTES = 28;

  private final Authenticator authenticator;
  private final InetSocketAddress address;
  private final byte[] bytes;
  private volatile @Nullable Socket socket;
  private volatile boolean closed;
  private boolean sent;

  FailureNotice(Authenticator authenticator, Peer from, Peer to, String reason) {
    this.authenticator = authenticator;
    this.address = new InetSocketAddress(to.host(), to.port());
    this.bytes = encode(from, to, reason);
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
        opened.getOutputStream().write(CONNECTION_HEADER);
        if (closed) {
          opened.close();
        }
      }
    } catch (IOException notNow) {
      // Sending tries once more.
    }
  }

  synchronized void send() {
    prepare();
    Socket open = socket;
    try {
      if (open != null && !sent) {
        open.getOutputStream().write(bytes);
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
    FrameSerializer serializer = new FrameSerializer();
    byte[] payload = serializer.toBinary(frame);
    String noSender = "";
    List<String> literals = List.of(noSender, LinkActor.pathAt(to), serializer.manifest(frame));
    int length =
        FIXED_HEADER_BYTES
            + literals.stream().mapToInt(text -> Short.BYTES + text.length()).sum()
            + payload.length;

    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(length);
    out.putInt(0).putLong(from.uid()).putInt(serializer.identifier());
    int offset = FIXED_HEADER_BYTES;
    for (String text : literals) {
      out.putInt(offset);
      offset += Short.BYTES + text.length();
    }
    for (String text : literals) {
      out.putShort((short) text.length()).put(text.getBytes(StandardCharsets.US_ASCII));
    }
    return out.put(payload).array();
  }
}
