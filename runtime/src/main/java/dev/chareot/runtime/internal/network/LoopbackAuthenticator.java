package dev.chareot.runtime.internal.network;

import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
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
  public Future<?> secure(Channel channel, boolean client) {
    InetSocketAddress local = (InetSocketAddress) channel.localAddress();
    InetSocketAddress remote = (InetSocketAddress) channel.remoteAddress();
    HmacHandshake handshake =
        client
            ? HmacHandshake.client(secret, local, remote)
            : HmacHandshake.server(secret, remote, local);
    Promise<Boolean> proven = channel.eventLoop().newPromise();
    channel.pipeline().addFirst(new HmacHandler(handshake, proven));
    return proven;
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
