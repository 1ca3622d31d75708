package dev.chareot.runtime.internal.network;

import akka.actor.Props;
import akka.actor.setup.ActorSystemSetup;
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

  /** What that transport needs. */
  default ActorSystemSetup setup() {
    return ActorSystemSetup.empty();
  }

  /** The actor that is to open Artery's connections, given Akka's own. */
  default Props tcpManager(Props akkas) {
    return akkas;
  }

  /**
   * Opens an authenticated connection beside Artery's own.
   *
   * @throws javax.net.ssl.SSLException if the other end has another secret
   */
  Socket connect(InetSocketAddress address) throws IOException;
}
