package dev.chareot.runtime.internal.layout;

import dev.chareot.runtime.NodeSet;
import java.util.List;

/**
 * What one JVM brings to a run, and where it says that it is.
 *
 * @param id tells it from the other JVMs of its cluster
 * @param host the address that it listens at, or {@link #LOCAL_HOST}. JVMs are on one host if these
 *     are equal
 * @param port 0 if it has none
 * @param hostNames what a machine may call its host, the most telling first. It is empty unless the
 *     JVM is in a real cluster whose machine names hosts
 * @param nodes those that the user gave it, if any
 */
public record JvmOffer(
    long id, String host, int port, List<String> hostNames, int workers, NodeSet nodes) {
  /** The host of a JVM that listens on loopback, or not at all. */
  public static final String LOCAL_HOST = "localhost";

  /** The offer of a JVM that has no port, because it is alone or simulated. */
  public static JvmOffer local(int id, int workers, NodeSet nodes) {
    return new JvmOffer(id, LOCAL_HOST, 0, List.of(), workers, nodes);
  }

  /** Names the JVM in a message. */
  String describe() {
    return port == 0 ? "JVM " + id : "the JVM at " + host + ":" + port;
  }
}
