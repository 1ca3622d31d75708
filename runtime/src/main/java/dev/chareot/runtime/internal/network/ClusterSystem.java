package dev.chareot.runtime.internal.network;

import akka.actor.Address;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.DispatcherSelector;
import akka.remote.RemoteTransportException;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import dev.chareot.runtime.internal.actors.ActorSystems;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The actor system that holds this JVM's port. Its settings are in {@code cluster.conf}. */
final class ClusterSystem implements AutoCloseable {
  static final DispatcherSelector LINK_THREAD = DispatcherSelector.fromConfig("chareot-link");
  static final DispatcherSelector PROBE_THREADS = DispatcherSelector.fromConfig("chareot-probe");
  static final String LEADER_ROLE = "leader";

  /**
   * The system's name, which must be the same in every JVM because it is part of their addresses.
   */
  private static final String NAME = "chareot";

  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

  /**
   * The serializers that Artery and the cluster need. The rest are disabled, because one of them
   * would let a peer deploy actors.
   */
  private static final Set<String> SERIALIZERS =
      Set.of(
          "chareot", "artery", "akka-cluster", "akka-containers", "akka-misc", "akka-system-msg");

  private final ActorSystem<Void> system;

  ClusterSystem(
      InetSocketAddress own,
      Authenticator authenticator,
      boolean leads,
      Consumer<OutOfMemoryError> outOfMemory) {
    Config config = configuration(own, authenticator.transport(), leads);
    try {
      system =
          ActorSystems.start(
              NAME, config, authenticator.setup(), authenticator::tcpManager, outOfMemory);
    } catch (RemoteTransportException unbound) {
      throw Endpoints.cannotListen(own, String.valueOf(unbound.getMessage()));
    }
  }

  static Address address(String host, int port) {
    return new Address("akka", NAME, host, port);
  }

  ActorSystem<Void> system() {
    return system;
  }

  static Config configuration(InetSocketAddress own, String transport, boolean leads) {
    Map<String, Object> particular =
        Map.of(
            "akka.remote.artery.canonical.hostname",
            Endpoints.host(own),
            "akka.remote.artery.canonical.port",
            own.getPort(),
            "akka.remote.artery.transport",
            transport,
            "akka.remote.artery.advanced.maximum-frame-size",
            LinkFrame.MAX_BYTES,
            "akka.cluster.roles",
            leads ? List.of(LEADER_ROLE) : List.of());
    Config general = ConfigFactory.parseResources(ClusterSystem.class, "cluster.conf");
    return withFewSerializers(
        ActorSystems.withDefaults(ConfigFactory.parseMap(particular).withFallback(general)));
  }

  private static Config withFewSerializers(Config config) {
    String serializersPath = "akka.actor.serializers";
    String bindingsPath = "akka.actor.serialization-bindings";
    Map<String, Object> serializers = config.getObject(serializersPath).unwrapped();
    Map<String, Object> bindings = config.getObject(bindingsPath).unwrapped();
    // Akka merges its defaults back in, so an entry cannot be removed, only replaced.
    String harmless = FrameSerializer.class.getName();
    serializers.replaceAll((name, type) -> SERIALIZERS.contains(name) ? type : harmless);
    bindings.replaceAll((type, name) -> SERIALIZERS.contains(name.toString()) ? name : "none");
    return config
        .withValue(serializersPath, ConfigValueFactory.fromMap(serializers))
        .withValue(bindingsPath, ConfigValueFactory.fromMap(bindings));
  }

  @Override
  public void close() {
    system.terminate();
    ShutdownWaits.until(system.getWhenTerminated().toCompletableFuture(), CLOSE_TIMEOUT);
  }
}
