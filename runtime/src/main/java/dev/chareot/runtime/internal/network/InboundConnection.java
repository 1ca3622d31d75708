package dev.chareot.runtime.internal.network;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the frames that a peer sends on one lane. After the header, the connection moves to that
 * lane's thread, so that a frame changes thread only on its way to a worker.
 */
final class InboundConnection extends ByteToMessageDecoder {
  private final EventLoops loops;
  private final IntFunction<Lane> lanes;
  private @Nullable LinkHeader header;

  InboundConnection(EventLoops loops, IntFunction<Lane> lanes) {
    this.loops = loops;
    this.lanes = lanes;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    ByteBuf body = nextBody(in, header == null ? Integer.BYTES : 0);
    if (body == null) {
      return;
    }
    if (header == null) {
      header = LinkHeader.readFrom(body);
      moveToLane(context.channel(), header.lane());
    } else {
      deliver(header.lane(), LinkFrameCodec.read(header, body));
    }
  }

  /** Takes the bytes that a length announces, once all have come. */
  private static @Nullable ByteBuf nextBody(ByteBuf in, int bytesBeforeLength) {
    int start = bytesBeforeLength + Integer.BYTES;
    if (in.readableBytes() < start) {
      return null;
    }
    int length = in.getInt(in.readerIndex() + bytesBeforeLength);
    if (length < 0 || length > LinkFrame.MAX_BYTES) {
      in.skipBytes(in.readableBytes());
      throw new IllegalArgumentException("a frame of " + length + " bytes");
    }
    return in.readableBytes() < start + length ? null : in.skipBytes(start).readSlice(length);
  }

  private void moveToLane(Channel channel, int lane) {
    if (lane != EventLoops.CONTROL_LANE) {
      channel
          .deregister()
          .addListener(
              done -> {
                ChannelFuture unused = loops.of(lane).register(channel);
              });
    }
  }

  /** Frames that came with the header are still read by the accepting thread. */
  private void deliver(int lane, LinkFrame frame) {
    if (loops.of(lane).inEventLoop()) {
      lanes.apply(lane).receive(frame);
    } else {
      loops.execute(lane, () -> lanes.apply(lane).receive(frame));
    }
  }
}
