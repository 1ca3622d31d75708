package dev.chareot.runtime.internal.network;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns frames into bytes, each after its length, and back. Their sender and receiver are in the
 * connection's {@link LinkHeader}.
 */
final class LinkFrameCodec {
  private static final int FIXED_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;
  private static final List<MessageFragment.Kind> KINDS = List.of(MessageFragment.Kind.values());

  private LinkFrameCodec() {}

  static int encodedBytes(LinkFrame frame) {
    return Integer.BYTES + FIXED_BYTES + LinkFrame.payloadBytes(frame.fragments());
  }

  static ByteBuf write(LinkFrame frame, ByteBuf out) {
    out.writeInt(encodedBytes(frame) - Integer.BYTES);
    out.writeLong(frame.number()).writeInt(frame.attempt());
    out.writeLong(frame.received()).writeInt(frame.gapAttempt());
    for (MessageFragment fragment : frame.fragments()) {
      out.writeByte(KINDS.indexOf(fragment.kind()));
      out.writeInt(fragment.total()).writeInt(fragment.length());
      out.writeBytes(fragment.bytes(), fragment.offset(), fragment.length());
    }
    return out;
  }

  /** Changes the number of a frame that is already written. It allocates nothing. */
  static void renumber(ByteBuffer written, long number) {
    written.putLong(Integer.BYTES, number);
  }

  /**
   * Reads what follows a length. It allocates no more than has arrived, and throws if that is
   * garbled.
   */
  static LinkFrame read(LinkHeader header, ByteBuf in) {
    return new LinkFrame(
        header.from(),
        header.to(),
        in.readLong(),
        in.readInt(),
        in.readLong(),
        in.readInt(),
        fragments(in));
  }

  private static List<MessageFragment> fragments(ByteBuf in) {
    List<MessageFragment> fragments = new ArrayList<>();
    while (in.isReadable()) {
      int kind = in.readUnsignedByte();
      int total = in.readInt();
      int length = in.readInt();
      if (kind >= KINDS.size() || length < 0 || length > Math.min(total, in.readableBytes())) {
        throw new IllegalArgumentException("a garbled frame");
      }
      byte[] bytes = new byte[length];
      in.readBytes(bytes);
      fragments.add(new MessageFragment(KINDS.get(kind), total, bytes, 0, length));
    }
    return fragments;
  }
}
