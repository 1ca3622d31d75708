package dev.chareot.runtime.internal.network;

/**
 * One JVM of a cluster.
 *
 * @param uid tells it from an earlier JVM at the same address
 */
public record Peer(String host, int port, long uid) {
  /** Whether the two JVMs listen at the same address, or both on loopback. */
  boolean sharesHostWith(Peer other) {
    return host.equals(other.host) || (isOnLoopback() && other.isOnLoopback());
  }

  private boolean isOnLoopback() {
    return host.startsWith("127.") || host.equals("[0:0:0:0:0:0:0:1]");
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
