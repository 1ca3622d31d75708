package dev.chareot.runtime.internal.network;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one JVM's links on the control lane, and detects lost peers. One thread owns it.
 *
 * <p>A peer whose heartbeat is late is probed: the port of a paused process still accepts, whereas
 * that of a dead one refuses. A peer that stays silent is declared lost. Silence is counted in this
 * JVM's own ticks, so time for which this JVM was itself stopped counts against no peer.
 *
 * <p>What follows from a loss is up to this JVM's {@link ClusterRole}. Only the leader drops a
 * member, and {@link ViewAgreement} tells why at most one side of a partition continues.
 */
final class LinkSupervisor {
  static final Duration TICK = Duration.ofMillis(200);
  static final Duration SILENCE = Duration.ofSeconds(12);
  static final long SILENT_TICKS = SILENCE.dividedBy(TICK);
  static final int PROBE_TICKS = 4;

  /**
   * Two followers exchange a heartbeat only once in this many ticks, and never probe each other,
   * since the leader finds a dead one. Their pairs are many, and share the links with the data.
   */
  static final int TICKS_BETWEEN_FOLLOWERS = 5;

  static final String DROPPED = "this JVM was dropped from the cluster";
  static final String CLOSED = "its network is closed";

  /** The supervisor's access to sockets, the clock and the Akka cluster, which tests replace. */
  interface Environment {
    Consumer<LinkFrame> wireTo(Peer peer);

    /** Closes the connections to a peer that is gone, after what has been sent on them. */
    void hangUp(Peer peer);

    /** Tries the peer's port, and reports a refusal to {@link LinkSupervisor#refused}, later. */
    void probe(Peer peer);

    /** Takes a member out of the cluster, so that the others forget it too. */
    void down(Peer peer);

    /** Has a peer told if this JVM runs out of memory, from now until it is hung up on. */
    void prepareNotice(Peer peer);

    long nanoTime();
  }

  final MembershipStatus status = new MembershipStatus();

  /** Completes when all peers have acknowledged {@link #sayGoodbye}, or are lost. */
  final CompletableFuture<Boolean> goodbyeAcknowledged = new CompletableFuture<>();

  private final Peer self;
  private final ControlLinks links;
  private final RoleContext context;
  private final StallDetector stalls;

  /** A JVM that joins has no role until Akka lists it and the leader has greeted it. */
  private @Nullable ClusterRole role;

  private @Nullable Peer greeter;
  private boolean leaving;
  private long ticks;

  LinkSupervisor(
      Peer self, boolean founder, Environment environment, ClusterNetwork.Listener listener) {
    this.self = self;
    links = new ControlLinks(self, environment);
    context = new RoleContext(links, environment, listener, status, new LinkedHashSet<>());
    stalls = new StallDetector(links, environment::nanoTime);
    role = founder ? LeaderRole.founding(context) : null;
  }

  /** Notes that the cluster has a member. It may be called more than once for each. */
  void memberAdded(Peer member, boolean standby) {
    context.listed().add(member);
    if (standby) {
      status.standbys.add(member);
    }
    if (role instanceof LeaderRole leader) {
      leader.memberAdded(member);
    }
    followGreeter();
  }

  /** Notes that the cluster no longer has a member. */
  void memberGone(Peer member) {
    context.listed().remove(member);
    status.standbys.remove(member);
    String reason = "another JVM took its address";
    if (member.equals(self)) {
      loseAll(DROPPED);
    } else if (role instanceof FollowerRole && !member.equals(leader())) {
      left(member, reason, false);
    } else {
      lose(member, reason, false);
    }
  }

  private @Nullable Peer leader() {
    boolean admitted = status.admission.isDone() && !status.admission.isCompletedExceptionally();
    return admitted ? status.allegiance().leader() : greeter;
  }

  /**
   * The first JVM to speak to a newcomer is the leader. Akka's roles are fixed, and cannot tell.
   */
  private void followGreeter() {
    if (role == null && greeter != null && context.listed().contains(self)) {
      FollowerRole follower = new FollowerRole(context, greeter, this::promote);
      role = follower;
      follower.askForAdmission();
    }
  }

  private void promote(LeaderRole leader) {
    role = leader;
    leader.proposeFirstView();
  }

  void arm(Peer standby, CompletableFuture<Boolean> armed) {
    if (role instanceof LeaderRole leader
        && leader.isInOffice()
        && status.standbys.contains(standby)) {
      leader.arm(standby, armed);
    } else {
      armed.complete(false);
    }
  }

  void disarm(Peer standby) {
    if (role instanceof LeaderRole leader) {
      leader.disarm(standby);
    }
  }

  void claimResult(CompletableFuture<Boolean> granted) {
    if (role instanceof LeaderRole leader && leader.isInOffice()) {
      leader.claimResult(granted);
    } else {
      granted.completeExceptionally(LeaderRole.notLeading("it follows another"));
    }
  }

  void releaseClaim() {
    if (role instanceof LeaderRole leader) {
      leader.releaseClaim();
    }
  }

  /** Exchanges heartbeats with a peer from now on, because data travels to or from it. */
  void watch(Peer peer) {
    linkTo(peer);
  }

  private @Nullable ReliableLink linkTo(Peer peer) {
    return role == null ? null : role.linkTo(peer);
  }

  /** Queues a message for the next {@link #flush}. */
  void send(Peer to, byte[] message) {
    if (to.equals(self)) {
      context.listener().received(self, message);
      return;
    }
    ReliableLink link = linkTo(to);
    if (link != null) {
      link.add(MessageFragment.whole(MessageFragment.Kind.DATA, message));
    }
  }

  void flush() {
    links.flush();
  }

  void receive(LinkFrame frame) {
    if (frame.to() != self.uid()) {
      return;
    }
    if (role == null && greeter == null) {
      greeter = frame.from();
      followGreeter();
    }
    ReliableLink link = linkTo(frame.from());
    if (link == null || role == null) {
      return;
    }
    if (!frame.fragments().isEmpty()
        && frame.fragments().get(0).kind() == MessageFragment.Kind.FAILURE) {
      String reason = ControlLinks.text(frame.fragments().get(0).bytes());
      lose(
          link.peer(),
          reason,
          role.isConclusive(frame.number()) && stalls.isInTouchWith(link.peer()));
      return;
    }
    try {
      link.receive(frame, (kind, message) -> read(link, kind, message));
    } catch (RuntimeException unreadable) {
      lose(link.peer(), "a message from it could not be read: " + unreadable.getMessage());
    }
    checkGoodbyeAcknowledged();
  }

  private void read(ReliableLink link, MessageFragment.Kind kind, byte[] message) {
    Peer from = link.peer();
    ClusterRole current = role;
    if (current == null || current.linkTo(from) == null) {
      return;
    }
    switch (kind) {
      case DATA -> context.listener().received(from, message);
      case ROLL_CALL -> links.tell(from, MessageFragment.Kind.PRESENT, message);
      case PRESENT -> stalls.answered(from, ControlLinks.number(message));
      case GOODBYE -> {
        link.sendHeartbeat();
        left(from, "it closed its connection", stalls.isInTouchWith(from));
      }
      case RESIGNATION ->
          lose(from, "it gave up: " + ControlLinks.text(message), stalls.isInTouchWith(from));
      case DESERTION -> lose(from, "it gave this JVM up: " + ControlLinks.text(message));
      default -> {
        if (kind == MessageFragment.Kind.PING) {
          long now = context.environment().nanoTime();
          links.tell(from, MessageFragment.Kind.PONG, ClockOffset.pong(message, now));
        }
        if (!leaving) {
          current.read(from, kind, message);
        } else if (kind == MessageFragment.Kind.DISMISSAL) {
          lose(from, DROPPED);
        }
      }
    }
  }

  void tick() {
    ticks++;
    stalls.tick();
    for (ReliableLink link : links.all()) {
      if (role != null && links.has(link.peer())) {
        supervise(link, role);
      }
    }
    if (role != null && !leaving) {
      role.tick();
    }
  }

  private void supervise(ReliableLink link, ClusterRole current) {
    boolean closely = current.watchesClosely(link.peer());
    if (closely || ticks % TICKS_BETWEEN_FOLLOWERS == 0) {
      link.keepAlive();
    }
    int silentTicks = link.countSilence();
    if (current.givesUpOn(link.peer(), silentTicks)) {
      lose(link.peer(), "it was silent for " + SILENCE.toSeconds() + " s");
    } else if (closely && silentTicks % PROBE_TICKS == 0) {
      context.environment().probe(link.peer());
    }
  }

  /** From another host, a firewall's refusal looks the same as that of a dead JVM's port. */
  void refused(Peer peer) {
    lose(peer, "its process has ended", peer.sharesHostWith(self) && stalls.isInTouchWith(peer));
  }

  void lose(Peer peer, String reason) {
    lose(peer, reason, false);
  }

  private void lose(Peer peer, String reason, boolean dead) {
    if (role == null || leaving) {
      forget(peer);
    } else {
      role.lose(peer, reason, dead);
    }
  }

  private void left(Peer peer, String reason, boolean dead) {
    if (role == null || leaving) {
      forget(peer);
    } else {
      role.left(peer, reason, dead);
    }
  }

  void loseAll(String reason) {
    if (role == null || leaving) {
      links.peers().forEach(this::forget);
    } else {
      role.loseAll(reason);
    }
  }

  void sayGoodbye() {
    leaving = true;
    links.stopOpening();
    if (role instanceof LeaderRole leader) {
      leader.stop(CLOSED);
    }
    links.peers().forEach(peer -> links.tell(peer, MessageFragment.Kind.GOODBYE, new byte[0]));
    checkGoodbyeAcknowledged();
  }

  private void forget(Peer peer) {
    links.close(peer);
    checkGoodbyeAcknowledged();
  }

  private void checkGoodbyeAcknowledged() {
    if (leaving && links.areDrained()) {
      goodbyeAcknowledged.complete(true);
    }
  }
}
