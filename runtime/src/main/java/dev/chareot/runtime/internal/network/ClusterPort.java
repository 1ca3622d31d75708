package dev.chareot.runtime.internal.network;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * This JVM's one port, and the connections that it opens. Each is authenticated before anything
 * else is read or written, and its first four bytes then name its protocol. Any thread may use it.
 */
final class ClusterPort {
  /** Strangers must not use up the descriptors. A real peer whose turn was taken connects again. */
  static final int MOST_UNPROVEN = 256;

  private static final int CONNECT_MILLIS = 5000;
  private static final int LEAST_READ_BYTES = 2048;

  private final EventLoops loops;
  private final Authenticator authenticator;
  private final Map<Integer, Function<Channel, ChannelHandler>> protocols =
      new ConcurrentHashMap<>();

  /**
   * The accepted connections that are in their handshake, oldest first. The accepting thread owns
   * it.
   */
  private final Set<Channel> unproven = new LinkedHashSet<>();

  ClusterPort(EventLoops loops, Authenticator authenticator) {
    this.loops = loops;
    this.authenticator = authenticator;
  }

  /** Has the connections that begin with a magic word read by a new handler each, word and all. */
  void serve(int magic, Function<Channel, ChannelHandler> readers) {
    protocols.put(magic, readers);
  }

  ChannelFuture listen(InetSocketAddress address) {
    return new ServerBootstrap()
        .group(loops.of(EventLoops.CONTROL_LANE))
        .channel(NioServerSocketChannel.class)
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childOption(ChannelOption.SO_KEEPALIVE, true)
        .childOption(
            ChannelOption.RECVBUF_ALLOCATOR,
            new AdaptiveRecvByteBufAllocator(
                LEAST_READ_BYTES, LEAST_READ_BYTES, LinkFrame.MAX_BYTES))
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                challenge(channel);
                channel.pipeline().addLast(new ProtocolSwitch(), new CloseOnFailure());
              }
            })
        .bind(address);
  }

  private void challenge(Channel accepted) {
    if (unproven.size() == MOST_UNPROVEN) {
      Channel oldest = unproven.iterator().next();
      unproven.remove(oldest);
      ChannelFuture unused = oldest.close();
    }
    unproven.add(accepted);
    authenticator.secure(accepted, false).addListener(over -> unproven.remove(accepted));
  }

  /**
   * Connects on a lane's thread. The future completes there, once the other end has proved itself.
   */
  Future<Channel> connect(InetSocketAddress address, int lane) {
    Promise<Channel> proven = loops.of(lane).newPromise();
    ChannelFuture connected =
        new Bootstrap()
            .group(loops.of(lane))
            .channel(NioSocketChannel.class)
            .disableResolver()
            .option(ChannelOption.TCP_NODELAY, true)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
            .handler(new CloseOnFailure())
            .connect(address);
    Channel channel = connected.channel();
    connected.addListener(
        attempt -> {
          if (attempt.isSuccess()) {
            authenticator
                .secure(channel, true)
                .addListener(proof -> settle(proven, proof, channel));
          } else {
            proven.setFailure(attempt.cause());
          }
        });
    return proven;
  }

  private static void settle(Promise<Channel> proven, Future<?> proof, Channel channel) {
    if (proof.isSuccess()) {
      proven.setSuccess(channel);
    } else {
      proven.setFailure(proof.cause());
    }
  }

  private final class ProtocolSwitch extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
      if (in.readableBytes() < Integer.BYTES) {
        return;
      }
      Function<Channel, ChannelHandler> readers = protocols.get(in.getInt(in.readerIndex()));
      if (readers == null) {
        in.skipBytes(in.readableBytes());
        throw new IllegalArgumentException("an unknown protocol");
      }
      context.pipeline().replace(this, null, readers.apply(context.channel()));
    }
  }

  /** Whoever uses a connection learns of its end, and makes another if it needs one. */
  private final class CloseOnFailure extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      ChannelFuture unused = context.close();
      loops.noteFailure(cause);
    }
  }
}
