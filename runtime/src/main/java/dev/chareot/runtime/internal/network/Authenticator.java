package dev.chareot.runtime.internal.network;

import akka.actor.Props;
import akka.actor.setup.ActorSystemSetup;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.ClusterCredentials;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/**
 * Makes both ends of every connection prove that they hold the cluster's secret, before Artery sees
 * a byte of it.
 */
interface Authenticator {
  /** Artery's name for the transport. */
  String transport();

  /** Returns the Akka setup that the transport needs. */
  default ActorSystemSetup setup() {
    return ActorSystemSetup.empty();
  }

  /** The actor that is to open Artery's connections, given Akka's own. */
  default Props tcpManager(Props akkaManager) {
    return akkaManager;
  }

  /**
   * Opens an authenticated connection beside Artery's own.
   *
   * @throws javax.net.ssl.SSLException if the other end has another secret
   */
  Socket connect(InetSocketAddress address) throws IOException;

  /**
   * Chooses the authenticator. Without named keys the leader's address decides, so that all JVMs
   * choose alike.
   */
  static Authenticator choose(
      ClusterCredentials credentials, InetSocketAddress leader, InetSocketAddress own) {
    if (credentials.keys() != null) {
      return new TlsAuthenticator(credentials.keys());
    }
    byte[] secret = credentials.secret();
    if (!leader.getAddress().isLoopbackAddress()) {
      if (secret != null) {
        throw new BadInputException(
            Endpoints.text(leader) + " is not a loopback address, so it needs keys, not a secret");
      }
      return new TlsAuthenticator(UserKeys.folder());
    }
    if (!own.getAddress().isLoopbackAddress()) {
      throw Endpoints.cannotListen(own, "the leader is on loopback, so this JVM must be too");
    }
    return new LoopbackAuthenticator(secret != null ? secret : KeyFile.bytes(UserKeys.folder()));
  }
}
