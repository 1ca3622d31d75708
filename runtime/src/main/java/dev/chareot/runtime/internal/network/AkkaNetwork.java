package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/** A member of an Akka cluster, with lanes to the other members. */
final class AkkaNetwork implements ClusterNetwork {
  private final EventLoops loops;
  private final ClusterSystem cluster;
  private final OutOfMemoryNotices notices;
  private final ControlLane control;
  private final MembershipStatus status;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** How a JVM comes into its cluster. */
  enum Entry {
    FOUNDER,
    FOLLOWER,
    STANDBY
  }

  /** Opens the port. */
  AkkaNetwork(InetSocketAddress own, Authenticator authenticator, Entry entry, Listener listener) {
    loops = new EventLoops(listener::ranOutOfMemory);
    ClusterPort port = new ClusterPort(loops, authenticator);
    try {
      cluster = new ClusterSystem(own, port, entry == Entry.STANDBY, listener::ranOutOfMemory);
    } catch (RuntimeException failure) {
      loops.close();
      throw failure;
    }
    notices = new OutOfMemoryNotices(cluster.self(), authenticator);
    control = new ControlLane(loops, port, cluster, notices, entry == Entry.FOUNDER, listener);
    status = control.supervisor.status;
    port.serve(LinkHeader.MAGIC, channel -> new InboundConnection(loops, this::lane));
    control.start();
    cluster.subscribe(new Members());
  }

  private final class Members implements ClusterSystem.MemberListener {
    @Override
    public void added(Peer member, boolean standby) {
      control.execute(links -> links.memberAdded(member, standby));
    }

    @Override
    public void gone(Peer member) {
      control.execute(links -> links.memberGone(member));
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
        .anyMatch(turn -> isDoneWithinATick(status.admission, "joining the cluster"));
  }

  private static boolean isDoneWithinATick(Future<?> step, String activity) {
    try {
      step.get(LinkSupervisor.TICK.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException notYet) {
      return false;
    } catch (ExecutionException refused) {
      throw (RunFailedException) refused.getCause();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("interrupted while " + activity, null);
    }
  }

  @Override
  public Peer self() {
    return control.self;
  }

  @Override
  public Peer leader() {
    return status.allegiance().leader();
  }

  @Override
  public List<Peer> followers() {
    return status.followers;
  }

  @Override
  public boolean isStandby(Peer member) {
    return status.standbys.contains(member);
  }

  @Override
  public CompletableFuture<Boolean> arm(Peer standby) {
    CompletableFuture<Boolean> armed = new CompletableFuture<>();
    control.execute(links -> links.arm(standby, armed));
    if (closed.get()) {
      armed.complete(false);
    }
    return armed;
  }

  @Override
  public void disarm(Peer standby) {
    control.execute(links -> links.disarm(standby));
  }

  @Override
  public boolean isTakeoverPossible() {
    return status.takeoverPossible;
  }

  @Override
  public void claimResult() {
    CompletableFuture<Boolean> granted = new CompletableFuture<>();
    control.execute(links -> links.claimResult(granted));
    while (!isDoneWithinATick(granted, "claiming the result")) {
      // In both cases the control lane's thread may have ended.
      if (closed.get() || status.isHalted()) {
        throw LeaderRole.notLeading(
            closed.get() ? LinkSupervisor.CLOSED : OutOfMemoryNotices.REASON);
      }
    }
  }

  @Override
  public void releaseClaim() {
    control.execute(LinkSupervisor::releaseClaim);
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
    return status.allegiance().clockOffsetNanos();
  }

  @Override
  public void announceOutOfMemory() {
    notices.send(status);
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
        ShutdownWaits.until(control.supervisor.goodbyeAcknowledged, status.goodbyeTimeout);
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
