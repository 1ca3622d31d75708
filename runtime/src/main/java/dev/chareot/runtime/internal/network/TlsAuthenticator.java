package dev.chareot.runtime.internal.network;

import akka.actor.setup.ActorSystemSetup;
import akka.remote.artery.tcp.SSLEngineProvider;
import akka.remote.artery.tcp.SSLEngineProviderSetup;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import scala.Option;

/**
 * Mutual TLS in which each side proves that it has the cluster's one key, and trusts no other
 * certificate. Host names therefore play no part.
 */
final class TlsAuthenticator implements Authenticator, SSLEngineProvider {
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
  public String transport() {
    return "tls-tcp";
  }

  @Override
  public ActorSystemSetup setup() {
    return ActorSystemSetup.create(SSLEngineProviderSetup.create(unused -> this));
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

  @Override
  public SSLEngine createServerSSLEngine(String host, int port) {
    SSLEngine engine = engine(false);
    engine.setNeedClientAuth(true);
    return engine;
  }

  @Override
  public SSLEngine createClientSSLEngine(String host, int port) {
    return engine(true);
  }

  private SSLEngine engine(boolean client) {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(client);
    engine.setEnabledProtocols(new String[] {PROTOCOL});
    return engine;
  }

  @Override
  public Option<Throwable> verifyClientSession(String host, SSLSession session) {
    return Option.empty();
  }

  @Override
  public Option<Throwable> verifyServerSession(String host, SSLSession session) {
    return Option.empty();
  }
}
