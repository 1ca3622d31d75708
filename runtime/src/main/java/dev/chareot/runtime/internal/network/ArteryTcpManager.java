package dev.chareot.runtime.internal.network;

import akka.actor.ActorRef;
import akka.actor.ExtendedActorSystem;
import akka.actor.Props;
import akka.actor.UntypedAbstractActor;
import akka.io.Tcp;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of Akka's TCP manager, so that Artery, which carries the cluster's gossip, shares
 * the {@link ClusterPort} and its authentication. It speaks as much of Akka IO as Akka Streams
 * uses.
 */
final class ArteryTcpManager extends UntypedAbstractActor {
  /** "AKKA", which begins each of Artery's connections. */
  private static final int MAGIC = 0x414B4B41;

  private final ClusterPort port;
  private final ExtendedActorSystem system = (ExtendedActorSystem) getContext().getSystem();
  private final String dispatcher = getContext().props().dispatcher();
  private final ActorRef self = getSelf();
  private final AtomicLong connections = new AtomicLong();
  private final Queue<Accepted> unclaimed = new ArrayDeque<>();

  /** The actor that is told of accepted connections. There is one, as Artery binds one port. */
  private ActorRef acceptor = system.deadLetters();

  private int wanted;

  private record Accepted(Channel channel, ActorRef connection) {}

  ArteryTcpManager(ClusterPort port) {
    this.port = port;
  }

  @Override
  public void onReceive(Object message) {
    if (message instanceof Tcp.Bind bind) {
      bind(bind);
    } else if (message instanceof Tcp.Connect connect) {
      connect(connect, getSender());
    } else if (message instanceof Tcp.ResumeAccepting resume) {
      wanted = resume.batchSize();
    } else if (message instanceof Accepted accepted) {
      unclaimed.add(accepted);
    } else if (message.equals(Tcp.Unbind$.MODULE$)) {
      getSender().tell(Tcp.Unbound$.MODULE$, self);
    }
    for (; wanted > 0 && !unclaimed.isEmpty(); wanted--) {
      Accepted next = unclaimed.remove();
      acceptor.tell(endsOf(next.channel()), next.connection());
    }
  }

  private void bind(Tcp.Bind bind) {
    acceptor = bind.handler();
    port.serve(MAGIC, this::accept);
    ChannelFuture binding = port.listen(bind.localAddress());
    binding.addListener(
        done ->
            bind.handler()
                .tell(
                    done.isSuccess()
                        ? new Tcp.Bound((InetSocketAddress) binding.channel().localAddress())
                        : bind.failureMessage().withCause(done.cause()),
                    self));
  }

  /** Runs on a thread of the network. */
  private ChannelHandler accept(Channel channel) {
    ActorRef connection = newConnection(channel, null);
    self.tell(new Accepted(channel, connection), connection);
    return ArteryConnection.reader(connection);
  }

  private void connect(Tcp.Connect connect, ActorRef user) {
    InetSocketAddress numeric = connect.remoteAddress();
    Future<Channel> opening =
        port.connect(
            new InetSocketAddress(numeric.getHostString(), numeric.getPort()),
            EventLoops.CONTROL_LANE);
    opening.addListener(
        done -> {
          if (done.isSuccess()) {
            user.tell(endsOf(opening.getNow()), newConnection(opening.getNow(), user));
          } else {
            user.tell(connect.failureMessage().withCause(done.cause()), self);
          }
        });
  }

  private ActorRef newConnection(Channel channel, @Nullable ActorRef user) {
    return system.systemActorOf(
        Props.create(ArteryConnection.class, () -> new ArteryConnection(channel, user))
            .withDispatcher(dispatcher),
        "connection-" + connections.incrementAndGet());
  }

  private static Tcp.Connected endsOf(Channel channel) {
    return new Tcp.Connected(
        (InetSocketAddress) channel.remoteAddress(), (InetSocketAddress) channel.localAddress());
  }
}
