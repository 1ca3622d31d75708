package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Admits and drops members, as far as the {@link ViewAgreement} allows. */
final class LeaderRole implements ClusterRole {
  /**
   * A leader that has had a standby waits out a pause before it exits, since a standby that missed
   * the goodbye would take the exit for a crash.
   */
  private static final Duration GOODBYE_TIMEOUT = LinkSupervisor.SILENCE.plusSeconds(1);

  /** The leader that a standby succeeds, and why it was lost. */
  record Predecessor(Peer peer, String reason) {}

  private final RoleContext context;
  private final ControlLinks links;
  private final ViewAgreement agreement;

  /** The peers that are given up but not yet dropped, with the reasons. They are not heard. */
  private final Map<Peer, String> suspects = new LinkedHashMap<>();

  private final Map<Peer, CompletableFuture<Boolean>> armings = new HashMap<>();
  private final List<CompletableFuture<Boolean>> claims = new ArrayList<>();

  /** Is set until a successor's first view is agreed. */
  private @Nullable Predecessor predecessor;

  private @Nullable String resignation;

  private LeaderRole(RoleContext context, ViewAgreement agreement) {
    this.context = context;
    this.links = context.links();
    this.agreement = agreement;
  }

  static LeaderRole founding(RoleContext context) {
    Peer self = context.links().self;
    return new LeaderRole(context, new ViewAgreement(MembershipView.initial(self), List.of(self)));
  }

  /** The role of a standby that has won. It does nothing before {@link #proposeFirstView}. */
  static LeaderRole succeeding(RoleContext context, Election won, Predecessor predecessor) {
    LeaderRole role = new LeaderRole(context, new ViewAgreement(won.firstView(), won.supporters()));
    role.predecessor = predecessor;
    return role;
  }

  void proposeFirstView() {
    if (context.status().stamp(agreement.view().version())) {
      broadcast(agreement.view());
      advance();
    }
  }

  /** Takes in a JVM that Akka lists. The first heartbeat tells it who leads. */
  void memberAdded(Peer member) {
    if (predecessor != null || resignation != null || links.has(member)) {
      return;
    }
    if (member.equals(links.self)) {
      context.status().admission.complete(new MembershipStatus.Allegiance(member, 0));
    } else if (links.isGone(member)) {
      context.environment().down(member);
    } else {
      ReliableLink link = links.open(member);
      if (link != null) {
        context.environment().prepareNotice(member);
        link.sendHeartbeat();
      }
    }
  }

  void arm(Peer standby, CompletableFuture<Boolean> armed) {
    agreement.arm(standby);
    CompletableFuture<Boolean> first =
        armings.computeIfAbsent(standby, peer -> new CompletableFuture<>());
    CompletableFuture<Boolean> unused = first.thenApply(armed::complete);
    advance();
  }

  void disarm(Peer standby) {
    agreement.disarm(standby);
    advance();
  }

  void claimResult(CompletableFuture<Boolean> granted) {
    agreement.seal();
    claims.add(granted);
    advance();
  }

  void releaseClaim() {
    agreement.unseal();
    advance();
  }

  boolean isInOffice() {
    return predecessor == null;
  }

  @Override
  public @Nullable ReliableLink linkTo(Peer peer) {
    return suspects.containsKey(peer) ? null : links.get(peer.uid());
  }

  @Override
  public boolean watchesClosely(Peer peer) {
    return true;
  }

  @Override
  public boolean givesUpOn(Peer peer, int silentTicks) {
    return silentTicks > LinkSupervisor.SILENT_TICKS;
  }

  @Override
  public void tick() {
    advance();
  }

  @Override
  public void read(Peer from, MessageFragment.Kind kind, byte[] message) {
    switch (kind) {
      case PING -> {
        // A JVM counts as a member from its first word, since one that cannot answer never joins.
        if (isInOffice() && agreement.add(from)) {
          context.status().followers = agreement.followers();
          advance();
        }
      }
      case VIEW_ACKNOWLEDGED -> {
        agreement.acknowledge(from, ControlLinks.number(message));
        advance();
      }
      case PEER_UNREACHABLE -> {
        ReliableLink suspect = links.get(ControlLinks.number(message));
        if (suspect != null) {
          lose(suspect.peer(), "the JVM at " + from + " cannot reach it", false);
        }
      }
      case DISMISSAL -> lose(from, "it leads another side of the cluster", false);
      default -> {
        // What is left of an election needs no answer.
      }
    }
  }

  @Override
  public void lose(Peer peer, String reason, boolean dead) {
    if (!links.has(peer)) {
      links.close(peer);
    } else if (suspects.putIfAbsent(peer, reason) == null) {
      agreement.remove(peer, dead);
      advance();
    }
  }

  @Override
  public void left(Peer peer, String reason, boolean dead) {
    lose(peer, reason, dead);
  }

  @Override
  public boolean isConclusive(long stamp) {
    return stamp == MembershipStatus.LOYAL;
  }

  @Override
  public void loseAll(String reason) {
    if (agreement.isContested() && resignation == null) {
      resign(reason);
    }
    links.peers().forEach(peer -> lose(peer, reason, false));
  }

  /** Takes every step that has become possible. */
  private void advance() {
    while (resignation == null) {
      if (agreement.settle() && predecessor != null) {
        takeOffice(predecessor);
      }
      if (agreement.isOutvoted()) {
        resign("it is left with fewer than half of the JVMs, and a standby may have taken over");
        return;
      }
      dropSuspects();
      Optional<MembershipView> next = agreement.next(this::isAnswering);
      if (next.isEmpty() || !context.status().stamp(next.get().version())) {
        break;
      }
      agreement.publish(next.get());
      broadcast(next.get());
    }
    answerCalls();
  }

  private boolean isAnswering(Peer peer) {
    ReliableLink link = links.get(peer.uid());
    return link != null && link.silentTicks() < LinkSupervisor.PROBE_TICKS;
  }

  private void broadcast(MembershipView view) {
    context.status().takeoverPossible = view.allowsTakeover();
    context.status().goodbyeTimeout = GOODBYE_TIMEOUT;
    byte[] bytes = MembershipViewCodec.write(view);
    agreement.followers().forEach(peer -> links.tell(peer, MessageFragment.Kind.VIEW, bytes));
  }

  private void takeOffice(Predecessor lost) {
    List<Peer> followers = agreement.followers();
    suspects.clear();
    for (Peer peer : links.peers()) {
      if (followers.contains(peer)) {
        context.environment().prepareNotice(peer);
        links.tell(peer, MessageFragment.Kind.TAKEOVER, new byte[0]);
      } else {
        dismiss(peer, "it did not follow the standby that took over");
      }
    }
    for (Peer member : context.listed()) {
      if (!member.equals(links.self) && !followers.contains(member)) {
        links.close(member);
        context.environment().down(member);
      }
    }
    predecessor = null;
    context.status().followers = followers;
    context.status().changeLeader(links.self, 0);
    context.listener().leaderChanged(links.self, lost.reason());
  }

  private void dropSuspects() {
    for (Peer peer : List.copyOf(suspects.keySet())) {
      if (isInOffice() && agreement.mayDrop(peer)) {
        String reason = String.valueOf(suspects.remove(peer));
        dismiss(peer, reason);
        context.environment().down(peer);
        context.status().followers = agreement.followers();
        context.listener().lost(peer, reason);
      }
    }
  }

  /** A peer that was only suspended reads this when it wakes, and need not wait for a timeout. */
  private void dismiss(Peer peer, String reason) {
    links.tell(peer, MessageFragment.Kind.DISMISSAL, reason);
    links.close(peer);
  }

  private void resign(String reason) {
    links.peers().forEach(peer -> links.tell(peer, MessageFragment.Kind.RESIGNATION, reason));
    links.closeAll();
    resignation = reason;
    // The listener is told first, so that it knows by the time that a claim fails.
    if (predecessor == null) {
      context.listener().deposed(reason);
    } else {
      context.listener().lost(predecessor.peer(), predecessor.reason() + FollowerRole.NO_TAKEOVER);
    }
    stop(reason);
  }

  /** Takes no further step, and fails the calls that wait. */
  void stop(String reason) {
    if (resignation == null) {
      resignation = reason;
    }
    context.status().takeoverPossible = false;
    answerCalls();
  }

  private void answerCalls() {
    String refusal = context.status().isHalted() ? OutOfMemoryNotices.REASON : resignation;
    for (Peer standby : List.copyOf(armings.keySet())) {
      boolean wanted = refusal == null && agreement.wantsArmed(standby);
      if (!wanted || agreement.isArmed(standby)) {
        Optional.ofNullable(armings.remove(standby)).ifPresent(armed -> armed.complete(wanted));
      }
    }
    if (refusal != null) {
      claims.forEach(claim -> claim.completeExceptionally(notLeading(refusal)));
      claims.clear();
    } else if (!claims.isEmpty() && !agreement.isContested()) {
      claims.forEach(claim -> claim.complete(true));
      claims.clear();
    }
  }

  static RunFailedException notLeading(String reason) {
    return new RunFailedException("this JVM is not the leader any more: " + reason, null);
  }
}
