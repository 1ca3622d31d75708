package dev.chareot.runtime.internal.network;

import akka.actor.ActorRef;
import akka.actor.Terminated;
import akka.actor.UntypedAbstractActor;
import akka.io.Tcp;
import akka.util.ByteString;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import org.jspecify.annotations.Nullable;

/**
 * Plays the part of one of Akka's TCP connections, over an authenticated channel. Akka Streams
 * reads in pull mode: each {@code ResumeReading} brings one {@code Received}.
 */
final class ArteryConnection extends UntypedAbstractActor {
  private static final Object ENDED = new Object();

  private final Channel channel;
  private @Nullable ActorRef user;
  private ByteString unread = ByteString.emptyByteString();
  private boolean pulled;
  private boolean ended;

  /**
   * Creates the actor of an open channel.
   *
   * @param user who asked for the connection, or null if it was accepted
   */
  ArteryConnection(Channel channel, @Nullable ActorRef user) {
    this.channel = channel;
    if (user != null) {
      getContext().watch(user);
    }
    ActorRef self = getSelf();
    channel.closeFuture().addListener(closed -> self.tell(ENDED, self));
  }

  /** The handler that passes a channel's bytes to its actor. Artery reads only what it accepts. */
  static ChannelHandler reader(ActorRef connection) {
    return new SimpleChannelInboundHandler<ByteBuf>(ByteBuf.class) {
      @Override
      protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        connection.tell(ByteString.fromByteBuffer(bytes.nioBuffer()), connection);
      }
    };
  }

  @Override
  public void onReceive(Object message) {
    if (message instanceof Tcp.Register register) {
      user = getContext().watch(register.handler());
    } else if (message instanceof Tcp.Write write) {
      write(write, getSender());
    } else if (message instanceof ByteString bytes) {
      unread = unread.concat(bytes);
    } else if (message.equals(Tcp.ResumeReading$.MODULE$)) {
      pulled = true;
    } else if (message instanceof Tcp.CloseCommand) {
      unread = ByteString.emptyByteString();
      ended = true;
    } else if (message instanceof Terminated) {
      getContext().stop(getSelf());
    } else if (message == ENDED) {
      ended = true;
    }
    if (user != null) {
      deliver(user);
    }
  }

  private void write(Tcp.Write write, ActorRef writer) {
    ActorRef self = getSelf();
    channel
        .writeAndFlush(Unpooled.wrappedBuffer(write.data().toArray()))
        .addListener(
            written -> {
              if (written.isSuccess()) {
                writer.tell(write.ack(), self);
              } else {
                self.tell(ENDED, self);
              }
            });
  }

  private void deliver(ActorRef registered) {
    if (pulled && unread.nonEmpty()) {
      registered.tell(new Tcp.Received(unread), getSelf());
      unread = ByteString.emptyByteString();
      pulled = false;
    }
    if (ended && unread.isEmpty()) {
      registered.tell(Tcp.Closed$.MODULE$, getSelf());
      getContext().stop(getSelf());
    }
  }

  @Override
  public void postStop() {
    ChannelFuture unused = channel.close();
  }
}
