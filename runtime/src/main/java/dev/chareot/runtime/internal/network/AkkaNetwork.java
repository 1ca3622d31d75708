package dev.chareot.runtime.internal.network;

import akka.cluster.Member;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Join;
import dev.chareot.runtime.RunFailedException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** A member of an Akka cluster. */
final class AkkaNetwork implements Network {
  private static final Duration FLUSH_PATIENCE = Duration.ofSeconds(2);
  private static final int MOST_ANNOUNCEMENTS = 5;
  private static final long ANNOUNCEMENT_RETRY_NANOS = 100_000_000;

  private final Authenticator authenticator;
  private final boolean leads;
  private final OutOfMemory memory = new OutOfMemory();
  private final ClusterSystem host;
  private final Cluster cluster;
  private final LinkActor links;
  private final Peer self;
  private final AtomicBoolean closed = new AtomicBoolean();
  private boolean failed;

  /** Opens the port. */
  AkkaNetwork(
      InetSocketAddress own, Authenticator authenticator, boolean leads, Listener listener) {
    this.authenticator = authenticator;
    this.leads = leads;
    host = new ClusterSystem(own, authenticator, leads, listener::ranOutOfMemory);
    cluster = Cluster.get(host.system());
    self = LinkActor.peerOf(cluster.selfMember());
    links = new LinkActor(host.system(), listener);
  }

  /** Asks to join. A JVM that asks itself founds a cluster. */
  void askToJoin(String leaderHost, int port) {
    cluster.manager().tell(Join.create(ClusterSystem.address(leaderHost, port)));
  }

  /** Waits in short turns and counts those, so that a suspension uses up only one. */
  boolean awaitAdmission(Duration patience) {
    return LongStream.range(0, patience.dividedBy(Switchboard.TICK))
        .anyMatch(turn -> isAdmittedWithin(Switchboard.TICK));
  }

  private boolean isAdmittedWithin(Duration patience) {
    try {
      links.switchboard.admission.get(patience.toNanos(), TimeUnit.NANOSECONDS);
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
    return links.switchboard.admission.join().leader();
  }

  @Override
  public void send(Peer to, byte[] message) {
    links.tell(new LinkActor.Send(to, message));
  }

  @Override
  public long leaderClockOffsetNanos() {
    return links.switchboard.admission.join().clockOffsetNanos();
  }

  @Override
  public synchronized void announceOutOfMemory() {
    if (closed.get() || !memory.release()) {
      return;
    }
    failed = true;
    for (int tries = 1; tries <= MOST_ANNOUNCEMENTS; tries++) {
      try {
        for (Member member : cluster.state().getMembers()) {
          if (leads != member.hasRole(ClusterSystem.LEADER_ROLE)) {
            FailureNotice.send(authenticator, self, LinkActor.peerOf(member), OutOfMemory.REASON);
          }
        }
        return;
      } catch (OutOfMemoryError again) {
        // Other threads have taken the reserve. They stop as they run out too.
        LockSupport.parkNanos(ANNOUNCEMENT_RETRY_NANOS);
      }
    }
  }

  /** A goodbye could overtake the notice of a failure, and pass for an orderly end. */
  @Override
  public synchronized void close() {
    if (closed.compareAndSet(false, true)) {
      if (!failed) {
        links.tell(LinkActor.Signal.GOODBYE);
        Waiting.until(links.switchboard.farewell, FLUSH_PATIENCE);
      }
      host.close();
    }
  }

  /** Ends without a word to anyone, as a killed JVM does. */
  void abort() {
    closed.set(true);
    host.close();
  }
}
