package dev.chareot.runtime.internal.network;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Tells a peer why this JVM cannot go on. The trouble may have killed Artery's threads, so the
 * notice goes over a connection of its own, from the calling thread, in Artery's format.
 */
final class FailureNotice {
  /** Artery's magic word, and the number of its stream for ordinary messages. */
  private static final byte[] CONNECTION_HEADER = {'A', 'K', 'K', 'A', 2};

  /** Version, flags and compression tables, all 0; the uid; the serializer; and three offsets. */
  private static final int FIXED_HEADER_BYTES = 28;

  private FailureNotice() {}

  static void send(Authenticator authenticator, Peer from, Peer to, String reason) {
    try (Socket socket = authenticator.connect(new InetSocketAddress(to.host(), to.port()))) {
      socket.getOutputStream().write(encode(from, to, reason));
      // The peer hangs up once it has read it all, and only then may this JVM end.
      socket.shutdownOutput();
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException unreachable) {
      // The peer will find this JVM lost, if without the reason.
    }
  }

  private static byte[] encode(Peer from, Peer to, String reason) {
    Piece piece = Piece.whole(Piece.Kind.FAILURE, reason.getBytes(StandardCharsets.UTF_8));
    Frame frame = new Frame(from, to.uid(), 0, 0, 0, Frame.NO_GAP, List.of(piece));
    FrameSerializer serializer = new FrameSerializer();
    byte[] payload = serializer.toBinary(frame);
    String noSender = "";
    List<String> literals = List.of(noSender, LinkActor.pathAt(to), serializer.manifest(frame));
    int length =
        FIXED_HEADER_BYTES
            + literals.stream().mapToInt(text -> Short.BYTES + text.length()).sum()
            + payload.length;

    ByteBuffer out =
        ByteBuffer.allocate(CONNECTION_HEADER.length + Integer.BYTES + length)
            .order(ByteOrder.LITTLE_ENDIAN);
    out.put(CONNECTION_HEADER).putInt(length);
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
