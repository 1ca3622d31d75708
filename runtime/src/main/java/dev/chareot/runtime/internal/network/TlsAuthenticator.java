package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/**
 * Mutual TLS in which each side proves that it has the cluster's one key, and trusts no other
 * certificate. Host names therefore play no part.
 */
final class TlsAuthenticator implements Authenticator {
  private static final String PROTOCOL = "TLSv1.3";

  private final SSLContext context;

  TlsAuthenticator(Path folder) {
    try {
      KeyStore store = KeyFile.read(folder);
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      keys.init(store, KeyFile.PASSWORD.toCharArray());
      TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
      trusted.init(store);
      context = SSLContext.getInstance(PROTOCOL);
      context.init(keys.getKeyManagers(), trusted.getTrustManagers(), null);
    } catch (GeneralSecurityException unusable) {
      throw new BadInputException(
          "cannot use the keys in " + folder + ": " + unusable.getMessage());
    }
  }

  @Override
  public Future<?> secure(Channel channel, boolean client) {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(client);
    engine.setNeedClientAuth(!client);
    engine.setEnabledProtocols(new String[] {PROTOCOL});
    SslHandler tls = new SslHandler(engine);
    tls.setHandshakeTimeoutMillis(HANDSHAKE_TIMEOUT.toMillis());
    channel.pipeline().addFirst(tls);
    return tls.handshakeFuture();
  }

  @Override
  public Socket connect(InetSocketAddress address) throws IOException {
    return BlockingSockets.open(
        address,
        plain -> {
          SSLSocket secure =
              (SSLSocket)
                  context
                      .getSocketFactory()
                      .createSocket(plain, Endpoints.host(address), address.getPort(), true);
          secure.startHandshake();
          return secure;
        });
  }
}
