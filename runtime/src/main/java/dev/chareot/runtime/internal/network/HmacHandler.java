package dev.chareot.runtime.internal.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;

/**
 * Plays one end of a {@link HmacHandshake} on an open connection. It passes on no byte until the
 * other end has proved itself, and then leaves the pipeline. Otherwise it closes the connection.
 */
final class HmacHandler extends ByteToMessageDecoder {
  private final HmacHandshake handshake;
  private final Promise<Boolean> proven;

  HmacHandler(HmacHandshake handshake, Promise<Boolean> proven) {
    this.handshake = handshake;
    this.proven = proven;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    Future<?> deadline =
        context
            .executor()
            .schedule(
                () -> proven.tryFailure(new SSLException("the handshake timed out")),
                Authenticator.HANDSHAKE_TIMEOUT.toNanos(),
                TimeUnit.NANOSECONDS);
    proven.addListener(
        outcome -> {
          deadline.cancel(false);
          if (!outcome.isSuccess()) {
            ChannelFuture unused = context.close();
          }
        });
    write(context, handshake.opening());
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (proven.isDone()) {
      in.skipBytes(in.readableBytes());
    } else if (in.readableBytes() >= handshake.bytesAwaited()) {
      byte[] message = new byte[handshake.bytesAwaited()];
      in.readBytes(message);
      answer(context, message);
    }
  }

  private void answer(ChannelHandlerContext context, byte[] message) {
    try {
      write(context, handshake.answer(message));
    } catch (SSLException refused) {
      proven.tryFailure(refused);
      return;
    }
    if (handshake.bytesAwaited() == 0) {
      context.pipeline().remove(this);
      proven.trySuccess(true);
    }
  }

  private static void write(ChannelHandlerContext context, byte[] bytes) {
    if (bytes.length > 0) {
      ChannelFuture unused = context.writeAndFlush(Unpooled.wrappedBuffer(bytes));
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) throws Exception {
    proven.tryFailure(new ClosedChannelException());
    super.channelInactive(context);
  }
}
