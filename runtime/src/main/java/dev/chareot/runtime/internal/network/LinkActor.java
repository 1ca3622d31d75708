package dev.chareot.runtime.internal.network;

import akka.actor.Address;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.ClusterEvent;
import akka.cluster.Member;
import akka.cluster.MemberStatus;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Down;
import akka.cluster.typed.Subscribe;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Drives the {@link LinkSupervisor} from a mailbox, and connects it to Artery and the cluster. */
final class LinkActor implements LinkSupervisor.Environment {
  static final String NAME = "links";

  /** Akka's scheduler fires one of its own 50 ms ticks late. */
  private static final Duration TICK_DELAY = LinkSupervisor.TICK.minusMillis(50);

  record Send(Peer to, byte[] message) {}

  private record Refused(Peer peer) {}

  enum Signal {
    FLUSH,
    TICK,
    GOODBYE
  }

  final LinkSupervisor supervisor;
  private final ActorSystem<Void> system;
  private final Cluster cluster;
  private final OutOfMemoryNotices notices;
  private final Executor probeThreads;
  private final ActorRef<Object> mailbox;
  private boolean flushDue;

  // Letting this escape is safe, because the actor gets no message before the last statement.
  LinkActor(
      ActorSystem<Void> system, ClusterNetwork.Listener listener, OutOfMemoryNotices notices) {
    this.system = system;
    this.notices = notices;
    probeThreads = system.dispatchers().lookup(ClusterSystem.PROBE_THREADS);
    cluster = Cluster.get(system);
    supervisor = new LinkSupervisor(peerOf(cluster.selfMember()), this, listener);
    mailbox = system.systemActorOf(behavior(), NAME, ClusterSystem.LINK_THREAD);
    cluster
        .subscriptions()
        .tell(Subscribe.create(mailbox.narrow(), ClusterEvent.MemberEvent.class));
  }

  static Peer peerOf(Member member) {
    Address address = member.address();
    return new Peer(
        address.getHost().orElseThrow(),
        address.getPort().orElseThrow(),
        member.uniqueAddress().longUid());
  }

  static String pathAt(Peer peer) {
    return ClusterSystem.address(peer.host(), peer.port()) + "/system/" + NAME;
  }

  void tell(Object message) {
    mailbox.tell(message);
  }

  private Behavior<Object> behavior() {
    return Behaviors.withTimers(
        timers -> {
          timers.startSingleTimer(Signal.TICK, TICK_DELAY);
          return Behaviors.receive(
              (context, message) -> {
                if (message == Signal.TICK) {
                  // Set anew each time, so that ticks never pile up behind a busy thread.
                  timers.startSingleTimer(Signal.TICK, TICK_DELAY);
                }
                handle(message);
                return Behaviors.same();
              },
              (context, signal) -> {
                if (signal instanceof PostStop) {
                  supervisor.loseAll("this JVM's network has stopped");
                }
                return Behaviors.same();
              });
        });
  }

  private void handle(Object message) {
    if (message instanceof LinkFrame frame) {
      supervisor.receive(frame);
    } else if (message instanceof Send send) {
      supervisor.send(send.to(), send.message());
      flushSoon();
    } else if (message == Signal.FLUSH) {
      flushDue = false;
      supervisor.flush();
    } else if (message == Signal.TICK) {
      supervisor.tick();
    } else if (message == Signal.GOODBYE) {
      supervisor.sayGoodbye();
    } else if (message instanceof Refused refused) {
      supervisor.refused(refused.peer());
    } else if (message instanceof ClusterEvent.MemberEvent event) {
      update(event.member());
    }
  }

  /**
   * Queues a flush behind the messages that are already in the mailbox, so that they share a frame.
   */
  private void flushSoon() {
    if (!flushDue) {
      flushDue = true;
      mailbox.tell(Signal.FLUSH);
    }
  }

  private void update(Member member) {
    MemberStatus status = member.status();
    if (status.equals(MemberStatus.down()) || status.equals(MemberStatus.removed())) {
      supervisor.memberGone(peerOf(member));
      notices.remove(peerOf(member), probeThreads);
    } else {
      boolean leads = member.hasRole(ClusterSystem.LEADER_ROLE);
      if (leads != cluster.selfMember().hasRole(ClusterSystem.LEADER_ROLE)) {
        notices.add(peerOf(member), probeThreads);
      }
      supervisor.memberAdded(peerOf(member), leads);
    }
  }

  @Override
  public Consumer<LinkFrame> wireTo(Peer peer) {
    ActorRef<LinkFrame> remote = ActorRefResolver.get(system).resolveActorRef(pathAt(peer));
    return remote::tell;
  }

  @Override
  public void probe(Peer peer) {
    probeThreads.execute(
        () -> {
          if (BlockingSockets.isRefused(new InetSocketAddress(peer.host(), peer.port()))) {
            mailbox.tell(new Refused(peer));
          }
        });
  }

  /**
   * Downs a member only if it is still listed, because Akka downs by address, which a new JVM may
   * have taken.
   */
  @Override
  public void down(Peer peer) {
    for (Member member : cluster.state().getMembers()) {
      if (peerOf(member).equals(peer)) {
        cluster.manager().tell(new Down(member.address()));
      }
    }
  }
}
