package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.internal.network.MembershipView.Candidate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The leader's side of the agreement on who belongs to the cluster and who may succeed it.
 *
 * <h2>The protocol</h2>
 *
 * <p>It is Paxos on one value, the {@link MembershipView}, with Raft's joint quorums for a change
 * of members. A cluster with no armed standby sends none of it, and its leader needs no quorum.
 *
 * <p><b>Views.</b> The leader sends each view to the members, and the next only once half of each
 * electorate has acknowledged it. A view that changes the members has two electorates, the old and
 * the new, and is followed by one with the new alone. A member that may be alive is dropped only
 * when a view without it is agreed. A leader that cannot get half any more resigns.
 *
 * <p><b>Elections.</b> A member that loses its leader closes that link for good, and votes for the
 * first standby in line that it has not lost. It takes views only from the JVM that it backs, and
 * moves on only to a higher rank, so a rank serves as Paxos's ballot. A vote carries the voter's
 * view, and the standby adopts the latest. It needs more than half of each electorate, which must
 * include a member of any half that agreed to a later view, or of any rival's majority. It then
 * leads once its own first view is agreed. See {@link Election}.
 *
 * <p><b>The result.</b> The leader first has a <em>sealed</em> view agreed. Any standby with a
 * majority learns of that view, and gives up unless the leader is dead.
 *
 * <p><b>The dead</b> leave the count, which is safe only if they took no side that the counter has
 * not heard of. So a JVM is dead only by its own last word, or if its port refuses a JVM of its
 * host, from which no partition can have parted it; and only to a JVM that was not itself stopped
 * meanwhile ({@link StallDetector}). A failure notice can overtake views and votes, and so carries
 * a stamp ({@link MembershipStatus#stamp}).
 */
final class ViewAgreement {
  private final Peer self;
  private final Set<Peer> members = new LinkedHashSet<>();
  private final Set<Peer> dead = new HashSet<>();
  private final List<Candidate> standbys = new ArrayList<>();
  private final Map<Peer, Long> acknowledged = new HashMap<>();
  private int lastRank;
  private boolean sealed;

  private MembershipView view;
  private boolean pending;

  /** Starts from a view which, unless it is a cluster's first, is still to be agreed. */
  ViewAgreement(MembershipView first, List<Peer> members) {
    this.self = first.leader();
    this.members.addAll(members);
    standbys.addAll(first.standbys());
    lastRank = first.line().get(standbys.size()).rank();
    view = first;
    pending = first.version() > 0;
  }

  /** The last view that was published. */
  MembershipView view() {
    return view;
  }

  List<Peer> followers() {
    return members.stream().filter(member -> !member.equals(self)).toList();
  }

  /** Returns whether the peer is new. */
  boolean add(Peer peer) {
    return members.add(peer);
  }

  void remove(Peer peer, boolean isDead) {
    members.remove(peer);
    disarm(peer);
    if (isDead) {
      dead.add(peer);
    }
  }

  void arm(Peer peer) {
    if (!sealed && members.contains(peer) && !wantsArmed(peer)) {
      standbys.add(new Candidate(peer, ++lastRank));
    }
  }

  void disarm(Peer peer) {
    standbys.removeIf(standby -> standby.peer().equals(peer));
  }

  boolean wantsArmed(Peer peer) {
    return standbys.stream().anyMatch(standby -> standby.peer().equals(peer));
  }

  boolean isArmed(Peer peer) {
    return !pending && view.hasStandby(peer) && hasAcknowledged(peer);
  }

  void seal() {
    sealed = true;
  }

  /** Ends a seal. The standbys are disarmed, as they were armed for the run that is over. */
  void unseal() {
    if (sealed) {
      sealed = false;
      standbys.clear();
    }
  }

  void acknowledge(Peer peer, long version) {
    acknowledged.put(peer, version);
  }

  /** Returns whether the last view is agreed. */
  boolean settle() {
    pending = pending && !view.hasHalf(this::hasAcknowledged, dead);
    return !pending;
  }

  /**
   * Returns the view that is due after an agreed one. It is held back unless a quorum is answering:
   * a leader that only its followers can hear would otherwise disqualify its own successor.
   */
  Optional<MembershipView> next(Predicate<Peer> answering) {
    if (pending || (standbys.isEmpty() && view.standbys().isEmpty())) {
      return Optional.empty();
    }
    List<Peer> before = MembershipView.without(view.members(), dead);
    List<Peer> after = List.copyOf(members);
    List<List<Peer>> electorates =
        view.isContested() && !before.equals(after) ? List.of(before, after) : List.of(after);
    if (electorates.equals(view.electorates())
        && standbys.equals(view.standbys())
        && sealed == view.sealed()) {
      return Optional.empty();
    }
    MembershipView next =
        new MembershipView(view.version() + 1, self, electorates, List.copyOf(standbys), sealed);
    boolean likely =
        next.hasHalf(
            peer -> peer.equals(self) || (members.contains(peer) && answering.test(peer)), dead);
    return likely || !needsQuorum(next) ? Optional.of(next) : Optional.empty();
  }

  void publish(MembershipView next) {
    pending = needsQuorum(next);
    view = next;
  }

  private boolean needsQuorum(MembershipView next) {
    return view.isContested() || next.isContested();
  }

  /** Whether a standby might take over although this JVM lives. */
  boolean isContested() {
    return pending || view.isContested();
  }

  /** Whether the leader may go on without a peer that it has removed. */
  boolean mayDrop(Peer peer) {
    return !isContested()
        || dead.contains(peer)
        || !(pending ? view.voters() : view.members()).contains(peer);
  }

  /** Whether too few members are left to agree to anything. */
  boolean isOutvoted() {
    if (pending) {
      return !view.hasHalf(peer -> members.contains(peer) || hasAcknowledged(peer), dead);
    }
    List<Peer> living = MembershipView.without(view.members(), dead);
    return view.isContested()
        && 2 * living.stream().filter(members::contains).count() < living.size();
  }

  private boolean hasAcknowledged(Peer peer) {
    return peer.equals(self) || acknowledged.getOrDefault(peer, -1L) >= view.version();
  }
}
