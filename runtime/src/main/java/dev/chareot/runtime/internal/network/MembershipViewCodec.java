package dev.chareot.runtime.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chareot.runtime.internal.network.MembershipView.Candidate;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Turns views and votes into bytes, and back. Reading throws if the bytes are garbled. */
final class MembershipViewCodec {
  /** A member's vote for the receiver at a rank, with the latest view that the member knows. */
  record Vote(int rank, MembershipView view) {}

  private MembershipViewCodec() {}

  static byte[] write(MembershipView view) {
    return write(view, Unpooled.buffer());
  }

  static byte[] write(Vote vote) {
    return write(vote.view(), Unpooled.buffer().writeInt(vote.rank()));
  }

  static MembershipView readView(byte[] bytes) {
    return readView(Unpooled.wrappedBuffer(bytes));
  }

  static Vote readVote(byte[] bytes) {
    ByteBuf in = Unpooled.wrappedBuffer(bytes);
    return new Vote(in.readInt(), readView(in));
  }

  private static byte[] write(MembershipView view, ByteBuf out) {
    writePeer(view.leader(), out.writeLong(view.version()));
    out.writeInt(view.electorates().size());
    for (List<Peer> electorate : view.electorates()) {
      out.writeInt(electorate.size());
      electorate.forEach(peer -> writePeer(peer, out));
    }
    out.writeInt(view.standbys().size());
    view.standbys().forEach(standby -> writePeer(standby.peer(), out).writeInt(standby.rank()));
    return ByteBufUtil.getBytes(out.writeBoolean(view.sealed()));
  }

  private static ByteBuf writePeer(Peer peer, ByteBuf out) {
    byte[] host = peer.host().getBytes(UTF_8);
    return out.writeByte(host.length)
        .writeBytes(host)
        .writeShort(peer.port())
        .writeLong(peer.uid());
  }

  private static MembershipView readView(ByteBuf in) {
    return new MembershipView(
        in.readLong(),
        readPeer(in),
        readList(in, () -> readList(in, () -> readPeer(in))),
        readList(in, () -> new Candidate(readPeer(in), in.readInt())),
        in.readBoolean());
  }

  private static Peer readPeer(ByteBuf in) {
    String host = in.readCharSequence(in.readUnsignedByte(), UTF_8).toString();
    return new Peer(host, in.readUnsignedShort(), in.readLong());
  }

  private static <T> List<T> readList(ByteBuf in, Supplier<T> element) {
    List<T> list = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      list.add(element.get());
    }
    return List.copyOf(list);
  }
}
