package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Founds or joins a cluster. Without a folder of keys, all addresses must be on loopback. */
public final class Networks {
  /** How long a leader may take to come up, and then to answer. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Duration GLANCE = Duration.ofMillis(100);

  private Networks() {}

  /** Founds a cluster at an address; port 0 picks one. */
  public static Network lead(
      InetSocketAddress address, @Nullable Path keys, Network.Listener listener) {
    Tls tls = keys == null ? null : new Tls(keys);
    InetSocketAddress own = Endpoints.listening(address, tls != null);
    AkkaNetwork network = new AkkaNetwork(own, tls, true, listener);
    try {
      network.askToJoin(network.self().host(), network.self().port());
      if (!network.awaitAdmission(PATIENCE)) {
        throw new RunFailedException("the cluster at " + network.self() + " did not start", null);
      }
      return network;
    } catch (RuntimeException failure) {
      network.abort();
      throw failure;
    }
  }

  /**
   * Joins a cluster, and returns once admitted. A leader that is not up yet is waited for.
   *
   * @param own where to listen; by default any port of the address that leads to the leader
   */
  public static Network join(
      InetSocketAddress leader,
      @Nullable InetSocketAddress own,
      @Nullable Path keys,
      Network.Listener listener) {
    return join(leader, own, keys, listener, PATIENCE);
  }

  static Network join(
      InetSocketAddress leader,
      @Nullable InetSocketAddress own,
      @Nullable Path keys,
      Network.Listener listener,
      Duration patience) {
    Tls tls = keys == null ? null : new Tls(keys);
    InetSocketAddress target = Endpoints.checked(leader, tls != null);
    InetSocketAddress listening =
        Endpoints.listening(own == null ? Endpoints.facing(target) : own, tls != null);
    // Akka starts first, so that it does so while the leader's does.
    AkkaNetwork network = new AkkaNetwork(listening, tls, false, listener);
    try (Doorbell doorbell = new Doorbell(target, patience)) {
      doorbell.ring(tls);
      network.askToJoin(Endpoints.host(target), target.getPort());
      long glances = patience.dividedBy(GLANCE);
      while (!network.awaitAdmission(GLANCE)) {
        if (tls == null) {
          doorbell.requireNotHungUp();
        }
        if (--glances < 0) {
          throw doorbell.unanswered();
        }
      }
      return network;
    } catch (RuntimeException failure) {
      network.abort();
      throw failure;
    }
  }
}
