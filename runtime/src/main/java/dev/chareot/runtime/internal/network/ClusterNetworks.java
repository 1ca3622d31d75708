package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.model.ClusterCredentials;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Starts or joins a cluster. */
public final class ClusterNetworks {
  /** How long a leader may take to come up, and then to answer. */
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private ClusterNetworks() {}

  /** Starts a cluster at an address. Port 0 picks a free port. */
  public static ClusterNetwork lead(
      InetSocketAddress address, ClusterCredentials credentials, ClusterNetwork.Listener listener) {
    InetSocketAddress own = Endpoints.listening(address);
    AkkaNetwork network =
        new AkkaNetwork(
            own, Authenticator.choose(credentials, own, own), AkkaNetwork.Entry.FOUNDER, listener);
    try {
      network.askToJoin(network.self().host(), network.self().port());
      if (!network.awaitAdmission(TIMEOUT)) {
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
   * @param standby whether the leader may {@linkplain ClusterNetwork#arm arm} this JVM
   */
  public static ClusterNetwork join(
      InetSocketAddress leader,
      @Nullable InetSocketAddress own,
      ClusterCredentials credentials,
      boolean standby,
      ClusterNetwork.Listener listener) {
    AkkaNetwork.Entry entry = standby ? AkkaNetwork.Entry.STANDBY : AkkaNetwork.Entry.FOLLOWER;
    return join(leader, own, credentials, listener, entry, TIMEOUT);
  }

  static ClusterNetwork join(
      InetSocketAddress leader,
      @Nullable InetSocketAddress own,
      ClusterCredentials credentials,
      ClusterNetwork.Listener listener,
      AkkaNetwork.Entry entry,
      Duration timeout) {
    InetSocketAddress target = Endpoints.resolved(leader);
    InetSocketAddress listening = Endpoints.listening(own == null ? Endpoints.facing(target) : own);
    Authenticator authenticator = Authenticator.choose(credentials, target, listening);
    // Akka starts first, so that it does so while the leader's does.
    AkkaNetwork network = new AkkaNetwork(listening, authenticator, entry, listener);
    try {
      LeaderProbe.await(target, authenticator, timeout);
      network.askToJoin(Endpoints.host(target), target.getPort());
      if (!network.awaitAdmission(timeout)) {
        throw LeaderProbe.unanswered(target);
      }
      return network;
    } catch (RuntimeException failure) {
      network.abort();
      throw failure;
    }
  }
}
