package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/** A member of an Akka cluster, with lanes to the other members. */
final class AkkaNetwork implements ClusterNetwork {
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(2);

  private final EventLoops loops;
  private final ClusterSystem cluster;
  private final OutOfMemoryNotices notices;
  private final ControlLane control;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Opens the port. */
  AkkaNetwork(
      InetSocketAddress own, Authenticator authenticator, boolean leads, Listener listener) {
    loops = new EventLoops(listener::ranOutOfMemory);
    ClusterPort port = new ClusterPort(loops, authenticator);
    try {
      cluster = new ClusterSystem(own, port, leads, listener::ranOutOfMemory);
    } catch (RuntimeException failure) {
      loops.close();
      throw failure;
    }
    notices = new OutOfMemoryNotices(cluster.self(), authenticator);
    control = new ControlLane(loops, port, cluster, listener);
    port.serve(LinkHeader.MAGIC, channel -> new InboundConnection(loops, this::lane));
    control.start();
    cluster.subscribe(new Members(leads));
  }

  private final class Members implements ClusterSystem.MemberListener {
    private final boolean selfLeads;

    Members(boolean selfLeads) {
      this.selfLeads = selfLeads;
    }

    @Override
    public void added(Peer member, boolean leads) {
      if (leads != selfLeads) {
        notices.add(member, cluster.blockingThreads());
      }
      control.execute(links -> links.memberAdded(member, leads));
    }

    @Override
    public void gone(Peer member) {
      control.execute(links -> links.memberGone(member));
      notices.remove(member, cluster.blockingThreads());
    }

    @Override
    public void stopped() {
      control.execute(links -> links.loseAll("this JVM's network has stopped"));
    }
  }

  private Lane lane(int number) {
    return number == EventLoops.CONTROL_LANE ? control : control.dataLanes.get(number);
  }

  /** Asks to join a cluster. A JVM that asks itself starts a new one. */
  void askToJoin(String leaderHost, int port) {
    cluster.askToJoin(leaderHost, port);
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
      control.supervisor.admission.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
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
    return control.self;
  }

  @Override
  public Peer leader() {
    return control.supervisor.admission.join().leader();
  }

  @Override
  public void send(Peer to, byte[] message) {
    control.send(to, message);
  }

  @Override
  public void sendData(Peer to, int stream, byte[] message) {
    lane(1 + Math.floorMod(stream, EventLoops.DATA_LANES)).send(to, message);
  }

  @Override
  public long leaderClockOffsetNanos() {
    return control.supervisor.admission.join().clockOffsetNanos();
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
        control.execute(LinkSupervisor::sayGoodbye);
        ShutdownWaits.until(control.supervisor.goodbyeAcknowledged, FLUSH_TIMEOUT);
      }
      cluster.close();
      loops.close();
    }
  }

  /** Closes the network without telling any peer, as a killed JVM does. */
  void abort() {
    closed.set(true);
    notices.close();
    loops.close();
    cluster.close();
  }
}
