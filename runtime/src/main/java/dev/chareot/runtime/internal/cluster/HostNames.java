package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.network.Peer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which host a JVM is on, and what a machine's file may call it. */
final class HostNames {
  private HostNames() {}

  /** The offer of a JVM, on the host that its address tells. */
  static JvmOffer offerOf(Peer jvm, List<String> names, int workers, NodeSet nodes) {
    return new JvmOffer(jvm.uid(), hostOf(jvm), jvm.port(), names, workers, nodes);
  }

  /** A name that the JVMs of one host share: their address, unless that is loopback. */
  private static String hostOf(Peer jvm) {
    try {
      // A peer's host is a number, so nothing is looked up.
      boolean loopback = InetAddress.getByName(jvm.host()).isLoopbackAddress();
      return loopback ? JvmOffer.LOCAL_HOST : jvm.host();
    } catch (UnknownHostException ofAnotherHostsInterface) {
      return jvm.host();
    }
  }

  /**
   * The names of this JVM's host. The address comes first, since containers and network namespaces
   * may share a name.
   *
   * @param listen the address as the user gave it, if at all
   */
  static List<String> of(Peer self, @Nullable InetSocketAddress listen) {
    boolean named =
        listen != null && (listen.isUnresolved() || !listen.getAddress().isAnyLocalAddress());
    return Stream.<@Nullable String>of(
            self.host().replaceAll("[\\[\\]]", ""),
            listen != null && named ? listen.getHostString() : null,
            System.getenv("SLURMD_NODENAME"),
            ownName(),
            hostOf(self).equals(JvmOffer.LOCAL_HOST) ? JvmOffer.LOCAL_HOST : null)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  private static @Nullable String ownName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException hasNoAddress) {
      return System.getenv("HOSTNAME");
    }
  }
}
