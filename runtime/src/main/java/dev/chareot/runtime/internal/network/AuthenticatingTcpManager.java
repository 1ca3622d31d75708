package dev.chareot.runtime.internal.network;

import akka.actor.ActorRef;
import akka.actor.Props;
import akka.actor.SupervisorStrategy;
import akka.actor.UntypedAbstractActor;
import akka.io.Tcp;
import java.util.function.Function;

/**
 * Stands before Akka's TCP manager, and puts an {@link AuthenticatingConnection} between Artery and
 * each connection that is opened or accepted.
 */
final class AuthenticatingTcpManager extends UntypedAbstractActor {
  private final ActorRef manager;
  private final byte[] secret;

  /**
   * The actor that is told of accepted connections. There is one, because Artery binds one port.
   */
  private ActorRef acceptor = getContext().getSystem().deadLetters();

  AuthenticatingTcpManager(Props akkaManager, byte[] secret) {
    this.manager = getContext().actorOf(akkaManager, "sockets");
    this.secret = secret;
  }

  @Override
  public void onReceive(Object message) {
    if (message instanceof Tcp.Bind bind) {
      acceptor = bind.handler();
      manager.forward(
          new Tcp.Bind(
              getSelf(), bind.localAddress(), bind.backlog(), bind.options(), bind.pullMode()),
          getContext());
    } else if (message instanceof Tcp.Connected) {
      connection(
              acceptor,
              ends -> HmacHandshake.server(secret, ends.remoteAddress(), ends.localAddress()))
          .forward(message, getContext());
    } else if (message instanceof Tcp.Connect) {
      manager.tell(
          message,
          connection(
              getSender(),
              ends -> HmacHandshake.client(secret, ends.localAddress(), ends.remoteAddress())));
    }
  }

  private ActorRef connection(ActorRef user, Function<Tcp.Connected, HmacHandshake> handshakes) {
    Props props =
        Props.create(
            AuthenticatingConnection.class, () -> new AuthenticatingConnection(user, handshakes));
    return getContext().actorOf(props.withDispatcher(getContext().props().dispatcher()));
  }

  @Override
  public SupervisorStrategy supervisorStrategy() {
    return SupervisorStrategy.stoppingStrategy();
  }
}
