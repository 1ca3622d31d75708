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
  private static final Duration FLUSH_PATIENCE = Duration.ofSeconds(2);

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

  /** Asks to join. A JVM that asks itself founds a cluster. */
  void askToJoin(String leaderHost, int port) {
    cluster.manager().tell(Join.create(ClusterSystem.address(leaderHost, port)));
  }

  /** Waits in short turns and counts those, so that a suspension uses up only one. */
  boolean awaitAdmission(Duration patience) {
    return LongStream.range(0, patience.dividedBy(LinkSupervisor.TICK))
        .anyMatch(turn -> isAdmittedWithin(LinkSupervisor.TICK));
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
  public void announceOutOfMemory() {
    notices.send();
  }

  /** A goodbye could overtake the notice of a failure, and pass for an orderly end. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      notices.close();
      if (!notices.wereSent()) {
        links.tell(LinkActor.Signal.GOODBYE);
        ShutdownWaits.until(links.switchboard.farewell, FLUSH_PATIENCE);
      }
      host.close();
    }
  }

  /** Ends without a word to anyone, as a killed JVM does. */
  void abort() {
    closed.set(true);
    notices.close();
    host.close();
  }
}
