package dev.chareot.runtime.internal.network;

import akka.serialization.ByteBufferSerializer;
import akka.serialization.SerializerWithStringManifest;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes frames straight into Artery's buffers. Reading allocates no more than has arrived, and
 * throws on a garbled frame, which Artery then drops.
 */
public final class FrameSerializer extends SerializerWithStringManifest
    implements ByteBufferSerializer {
  /** Any number that Akka's own serializers, which stay below 41, do not use. */
  private static final int IDENTIFIER = 0x43484152;

  /** The format's version. */
  private static final String MANIFEST = "1";

  private static final int LAST_PORT = 65_535;
  private static final List<MessageFragment.Kind> KINDS = List.of(MessageFragment.Kind.values());

  @Override
  public int identifier() {
    return IDENTIFIER;
  }

  @Override
  public String manifest(Object frame) {
    return MANIFEST;
  }

  @Override
  public void toBinary(Object message, ByteBuffer out) {
    LinkFrame frame = (LinkFrame) message;
    byte[] host = frame.from().host().getBytes(StandardCharsets.UTF_8);
    out.putInt(host.length).put(host).putInt(frame.from().port()).putLong(frame.from().uid());
    out.putLong(frame.to()).putLong(frame.number()).putInt(frame.attempt());
    out.putLong(frame.received()).putInt(frame.gapAttempt());
    for (MessageFragment fragment : frame.fragments()) {
      out.put((byte) KINDS.indexOf(fragment.kind()))
          .putInt(fragment.total())
          .putInt(fragment.length());
      out.put(fragment.bytes(), fragment.offset(), fragment.length());
    }
  }

  @Override
  public byte[] toBinary(Object frame) {
    int most =
        LinkFrame.MAX_BYTES
            - LinkFrame.MAX_PAYLOAD_BYTES
            + LinkFrame.payloadBytes(((LinkFrame) frame).fragments());
    ByteBuffer out = ByteBuffer.allocate(most).order(ByteOrder.LITTLE_ENDIAN);
    toBinary(frame, out);
    return Arrays.copyOf(out.array(), out.position());
  }

  @Override
  public Object fromBinary(ByteBuffer in, String manifest) {
    require(MANIFEST.equals(manifest) && in.remaining() <= LinkFrame.MAX_BYTES);
    try {
      return new LinkFrame(
          peer(in),
          in.getLong(),
          in.getLong(),
          in.getInt(),
          in.getLong(),
          in.getInt(),
          fragments(in));
    } catch (BufferUnderflowException cutOff) {
      throw new IllegalArgumentException("a frame that is cut off", cutOff);
    }
  }

  @Override
  public Object fromBinary(byte[] bytes, String manifest) {
    return fromBinary(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), manifest);
  }

  /** Akka lets a serializer have several names only if its instances are equal. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FrameSerializer;
  }

  @Override
  public int hashCode() {
    return IDENTIFIER;
  }

  private static Peer peer(ByteBuffer in) {
    Peer peer = new Peer(new String(bytes(in), StandardCharsets.UTF_8), in.getInt(), in.getLong());
    require(peer.port() > 0 && peer.port() <= LAST_PORT);
    return peer;
  }

  private static List<MessageFragment> fragments(ByteBuffer in) {
    List<MessageFragment> fragments = new ArrayList<>();
    while (in.hasRemaining()) {
      int kind = in.get();
      int total = in.getInt();
      byte[] bytes = bytes(in);
      require(kind >= 0 && kind < KINDS.size() && bytes.length <= total);
      fragments.add(new MessageFragment(KINDS.get(kind), total, bytes, 0, bytes.length));
    }
    return fragments;
  }

  private static byte[] bytes(ByteBuffer in) {
    int length = in.getInt();
    require(length >= 0 && length <= in.remaining());
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException("a garbled frame");
    }
  }
}
