package dev.chareot.runtime.internal.network;

import akka.actor.Address;
import akka.actor.Props;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.DispatcherSelector;
import akka.actor.typed.PostStop;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.ClusterEvent;
import akka.cluster.Member;
import akka.cluster.MemberStatus;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Down;
import akka.cluster.typed.Join;
import akka.cluster.typed.Subscribe;
import akka.remote.RemoteTransportException;
import akka.serialization.DisabledJavaSerializer;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import dev.chareot.runtime.internal.actors.ActorSystems;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * The actor system that keeps the cluster's membership. Its settings are in {@code cluster.conf}.
 */
final class ClusterSystem implements AutoCloseable {
  private static final DispatcherSelector BLOCKING_THREADS =
      DispatcherSelector.fromConfig("chareot-probe");
  private static final String STANDBY_ROLE = "standby";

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
      Set.of("artery", "akka-cluster", "akka-containers", "akka-misc", "akka-system-msg");

  private final ActorSystem<Void> system;
  private final Cluster cluster;

  /** Is told of the cluster's members, on one of Akka's threads. */
  interface MemberListener {
    /** May be called more than once for each member. */
    void added(Peer member, boolean standby);

    void gone(Peer member);

    /** Called when the actor system has stopped, and nothing more will be told. */
    void stopped();
  }

  /** Starts the system, and has the port listen. */
  ClusterSystem(
      InetSocketAddress own,
      ClusterPort port,
      boolean standby,
      Consumer<OutOfMemoryError> outOfMemory) {
    try {
      system =
          ActorSystems.start(
              NAME,
              configuration(own, standby),
              akkas ->
                  Props.create(ArteryTcpManager.class, () -> new ArteryTcpManager(port))
                      .withDispatcher(akkas.dispatcher()),
              outOfMemory);
    } catch (RemoteTransportException unbound) {
      throw Endpoints.cannotListen(own, String.valueOf(unbound.getMessage()));
    }
    cluster = Cluster.get(system);
  }

  Peer self() {
    return peerOf(cluster.selfMember());
  }

  private static Peer peerOf(Member member) {
    Address address = member.address();
    return new Peer(
        address.getHost().orElseThrow(),
        address.getPort().orElseThrow(),
        member.uniqueAddress().longUid());
  }

  /** Threads for calls that block. */
  Executor blockingThreads() {
    return system.dispatchers().lookup(BLOCKING_THREADS);
  }

  /** Asks to join a cluster. A JVM that asks itself starts a new one. */
  void askToJoin(String leaderHost, int port) {
    cluster.manager().tell(Join.create(new Address("akka", NAME, leaderHost, port)));
  }

  /**
   * Downs a member only if it is still listed, because Akka downs by address, which a new JVM may
   * have taken.
   */
  void down(Peer peer) {
    for (Member member : cluster.state().getMembers()) {
      if (peerOf(member).equals(peer)) {
        cluster.manager().tell(new Down(member.address()));
      }
    }
  }

  void subscribe(MemberListener listener) {
    Behavior<ClusterEvent.MemberEvent> watcher =
        Behaviors.receive(
            (context, event) -> {
              report(event.member(), listener);
              return Behaviors.same();
            },
            (context, signal) -> {
              if (signal instanceof PostStop) {
                listener.stopped();
              }
              return Behaviors.same();
            });
    cluster
        .subscriptions()
        .tell(
            Subscribe.create(
                system.systemActorOf(watcher, "members", DispatcherSelector.defaultDispatcher()),
                ClusterEvent.MemberEvent.class));
  }

  private static void report(Member member, MemberListener listener) {
    MemberStatus status = member.status();
    if (status.equals(MemberStatus.down()) || status.equals(MemberStatus.removed())) {
      listener.gone(peerOf(member));
    } else {
      listener.added(peerOf(member), member.hasRole(STANDBY_ROLE));
    }
  }

  static Config configuration(InetSocketAddress own, boolean standby) {
    Map<String, Object> particular =
        Map.of(
            "akka.remote.artery.canonical.hostname",
            Endpoints.host(own),
            "akka.remote.artery.canonical.port",
            own.getPort(),
            "akka.cluster.roles",
            standby ? List.of(STANDBY_ROLE) : List.of());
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
    String harmless = DisabledJavaSerializer.class.getName();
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
