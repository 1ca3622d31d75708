package dev.chareot.runtime.internal.network;

import static java.util.Objects.requireNonNull;

import akka.actor.ActorRef;
import akka.actor.Terminated;
import akka.actor.UntypedAbstractActor;
import akka.io.Tcp;
import akka.io.TcpMessage;
import akka.util.ByteString;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Plays the part of one of Akka's TCP connections. It holds back its user's commands and the peer's
 * bytes until a {@link HmacHandshake} has succeeded, and from then on passes both on untouched.
 * When it stops, the socket closes and the user's stream fails.
 *
 * <p>Akka Streams reads in pull mode: each {@code ResumeReading} brings one {@code Received}.
 */
final class AuthenticatingConnection extends UntypedAbstractActor {
  /**
   * The time limit of a handshake, so that an unauthenticated peer cannot keep a socket. A real
   * peer that was paused connects again.
   */
  private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(20);

  private static final Object TIME_IS_UP = new Object();

  private final Function<Tcp.Connected, HmacHandshake> handshakes;
  private final List<Tcp.Command> heldCommands = new ArrayList<>();
  private ActorRef user;
  private @Nullable ActorRef socket;
  private @Nullable HmacHandshake handshake;
  private ByteString unread = ByteString.emptyByteString();

  AuthenticatingConnection(ActorRef user, Function<Tcp.Connected, HmacHandshake> handshakes) {
    this.user = getContext().watch(user);
    this.handshakes = handshakes;
  }

  @Override
  public void onReceive(Object message) {
    if (message instanceof Tcp.Connected connected) {
      begin(connected);
    } else if (message instanceof Tcp.Register register) {
      user = getContext().watch(register.handler());
    } else if (message instanceof Terminated) {
      stop();
    } else if (!isProven()) {
      whileUnproven(message);
    } else if (message instanceof Tcp.Command command) {
      pass(command);
    } else if (message instanceof Tcp.Event) {
      user.tell(message, getSelf());
    }
  }

  private boolean isProven() {
    return handshake != null && handshake.bytesAwaited() == 0;
  }

  private void begin(Tcp.Connected connected) {
    socket = getContext().watch(getSender());
    handshake = handshakes.apply(connected);
    user.tell(connected, getSelf());
    // The options are those that Akka Streams asks for.
    toSocket(TcpMessage.register(getSelf(), true, false));
    write(handshake.opening());
    toSocket(TcpMessage.resumeReading());
    getContext()
        .getSystem()
        .scheduler()
        .scheduleOnce(
            HANDSHAKE_TIMEOUT, getSelf(), TIME_IS_UP, getContext().getDispatcher(), getSelf());
  }

  private void whileUnproven(Object message) {
    if (message instanceof Tcp.Received received) {
      unread = unread.concat(received.data());
      continueHandshake(requireNonNull(handshake));
    } else if (message instanceof Tcp.Command command) {
      heldCommands.add(command);
    } else {
      if (message instanceof Tcp.CommandFailed) {
        user.tell(message, getSelf());
      }
      stop();
    }
  }

  private void continueHandshake(HmacHandshake running) {
    try {
      while (!isProven() && unread.size() >= running.bytesAwaited()) {
        byte[] message = unread.take(running.bytesAwaited()).toArray();
        unread = unread.drop(message.length);
        write(running.answer(message));
      }
    } catch (SSLException refused) {
      stop();
      return;
    }
    if (isProven()) {
      heldCommands.forEach(this::pass);
      heldCommands.clear();
    } else {
      toSocket(TcpMessage.resumeReading());
    }
  }

  /**
   * Passes a command to the socket. Bytes that came along with the proof answer the user's first
   * read.
   */
  private void pass(Tcp.Command command) {
    if (unread.nonEmpty() && command.equals(TcpMessage.resumeReading())) {
      user.tell(new Tcp.Received(unread), getSelf());
      unread = ByteString.emptyByteString();
    } else {
      toSocket(command);
    }
  }

  /**
   * Writes a handshake message. So few bytes always fit a new socket's buffer, so there is no need
   * to wait for the write.
   */
  private void write(byte[] bytes) {
    if (bytes.length > 0) {
      toSocket(TcpMessage.write(ByteString.fromArray(bytes)));
    }
  }

  private void toSocket(Tcp.Command command) {
    requireNonNull(socket).tell(command, getSelf());
  }

  private void stop() {
    getContext().stop(getSelf());
  }
}
