package dev.chareot.runtime.internal.network;

import akka.actor.Props;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/**
 * Authenticates connections on loopback with a {@link HmacHandshake}. TLS would double the
 * processor time of every byte, to hide it from nobody.
 */
final class LoopbackAuthenticator implements Authenticator {
  private final byte[] secret;

  LoopbackAuthenticator(byte[] secret) {
    this.secret = secret;
  }

  @Override
  public String transport() {
    return "tcp";
  }

  @Override
  public Props tcpManager(Props akkaManager) {
    return Props.create(
            AuthenticatingTcpManager.class, () -> new AuthenticatingTcpManager(akkaManager, secret))
        .withDispatcher(akkaManager.dispatcher());
  }

  @Override
  public Socket connect(InetSocketAddress address) throws IOException {
    return BlockingSockets.open(
        address,
        socket -> {
          HmacHandshake handshake =
              HmacHandshake.client(
                  secret, (InetSocketAddress) socket.getLocalSocketAddress(), address);
          socket.getOutputStream().write(handshake.opening());
          byte[] challenge = new byte[handshake.bytesAwaited()];
          new DataInputStream(socket.getInputStream()).readFully(challenge);
          socket.getOutputStream().write(handshake.answer(challenge));
          return socket;
        });
  }
}
