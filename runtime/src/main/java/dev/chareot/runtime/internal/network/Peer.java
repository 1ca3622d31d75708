package dev.chareot.runtime.internal.network;

/**
 * One JVM of a cluster.
 *
 * @param uid tells it from an earlier JVM at the same address
 */
public record Peer(String host, int port, long uid) {
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
