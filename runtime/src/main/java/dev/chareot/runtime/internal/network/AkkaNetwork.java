package dev.chareot.runtime.internal.network;

import akka.cluster.typed.Cluster;
import akka.cluster.typed.Join;
import dev.chareot.runtime.RunFailedException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/** A member of an Akka cluster. */
final class AkkaNetwork implements ClusterNetwork {
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(2);

  private final OutOfMemoryNotices notices;
  private final ClusterSystem host;
  private final Cluster cluster;
  private final LinkActor links;
  private final Peer self;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Opens the port. */
  AkkaNetwork(
      InetSocketAddress own, Authenticator authenticator, boolean leads, Listener listener) {
    host = new ClusterSystem(own, authenticator, leads, listener::ranOutOfMemory);
    cluster = Cluster.get(host.system());
    self = LinkActor.peerOf(cluster.selfMember());
    notices = new OutOfMemoryNotices(self, authenticator);
    links = new LinkActor(host.system(), listener, notices);
  }

  /** Asks to join a cluster. A JVM that asks itself starts a new one. */
  void askToJoin(String leaderHost, int port) {
    cluster.manager().tell(Join.create(ClusterSystem.address(leaderHost, port)));
  }

  /**
   * Waits to be admitted. It counts short waits and not the clock, so that a suspended process uses
   * up only one.
   */
  boolean awaitAdmission(Duration timeout) {
    return LongStream.range(0, timeout.dividedBy(LinkSupervisor.TICK))
        .anyMatch(turn -> isAdmittedWithin(LinkSupervisor.TICK));
  }

  private boolean isAdmittedWithin(Duration timeout) {
    try {
      links.supervisor.admission.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException notYet) {
      return false;
    } catch (ExecutionException refused) {
      throw (RunFailedException) refused.getCause();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("interrupted while joining the cluster", null);
    }
  }

  @Override
  public Peer self() {
    return self;
  }

  @Override
  public Peer leader() {
    return links.supervisor.admission.join().leader();
  }

  @Override
  public void send(Peer to, byte[] message) {
    links.tell(new LinkActor.Send(to, message));
  }

  @Override
  public long leaderClockOffsetNanos() {
    return links.supervisor.admission.join().clockOffsetNanos();
  }

  @Override
  public void announceOutOfMemory() {
    notices.send();
  }

  /**
   * Closes the network. No goodbye follows a failure notice, because it could overtake the notice
   * and pass for an orderly end.
   */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      notices.close();
      if (!notices.wereSent()) {
        links.tell(LinkActor.Signal.GOODBYE);
        ShutdownWaits.until(links.supervisor.goodbyeAcknowledged, FLUSH_TIMEOUT);
      }
      host.close();
    }
  }

  /** Closes the network without telling any peer, as a killed JVM does. */
  void abort() {
    closed.set(true);
    notices.close();
    host.close();
  }
}
