package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.ClusterCredentials;
import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;

/**
 * Makes both ends of every connection prove that they hold the cluster's secret, before anything
 * else is read from it.
 */
interface Authenticator {
  /**
   * The time limit of a handshake, so that an unauthenticated peer cannot keep a socket. A real
   * peer that was paused connects again.
   */
  Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(20);

  /**
   * Starts the handshake on an open channel, in a handler at the head of its pipeline. The future
   * succeeds once the other end has proved itself; if it fails, the channel is closed.
   */
  Future<?> secure(Channel channel, boolean client);

  /**
   * Opens an authenticated connection that needs no thread but the caller's.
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
