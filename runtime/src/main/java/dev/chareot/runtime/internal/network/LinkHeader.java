package dev.chareot.runtime.internal.network;

import io.netty.buffer.ByteBuf;
import java.nio.charset.StandardCharsets;

/**
 * What a link's connection begins with: a magic word, the length of the rest, and these fields.
 *
 * @param to the uid of the JVM that the frames are for
 */
record LinkHeader(Peer from, long to, int lane) {
  /** "LNK" and the format's version. */
  static final int MAGIC = 0x4C4E4B01;

  private static final int FIXED_BYTES = 2 * Long.BYTES + Short.BYTES + Byte.BYTES;

  ByteBuf writeTo(ByteBuf out) {
    byte[] host = from.host().getBytes(StandardCharsets.UTF_8);
    out.writeInt(MAGIC).writeInt(FIXED_BYTES + host.length);
    out.writeLong(to).writeByte(lane);
    return out.writeLong(from.uid()).writeShort(from.port()).writeBytes(host);
  }

  /** Reads what follows the length, and throws if that is garbled. */
  static LinkHeader readFrom(ByteBuf in) {
    long to = in.readLong();
    int lane = in.readUnsignedByte();
    long uid = in.readLong();
    int port = in.readUnsignedShort();
    if (lane > EventLoops.DATA_LANES || port == 0) {
      throw new IllegalArgumentException("a garbled header");
    }
    return new LinkHeader(new Peer(in.toString(StandardCharsets.UTF_8), port, uid), to, lane);
  }
}
