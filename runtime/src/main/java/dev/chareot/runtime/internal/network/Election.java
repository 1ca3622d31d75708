package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.internal.network.MembershipView.Candidate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A follower's side of the protocol that {@link ViewAgreement} describes: whom it backs, and, if
 * that is itself, whether it has won.
 */
final class Election {
  enum Verdict {
    OPEN,
    WON,
    FAILED
  }

  private final Peer self;
  private final Set<Peer> lost = new HashSet<>();
  private final Set<Peer> dead = new HashSet<>();

  /** The rank at which each voter backs this JVM. */
  private final Map<Peer, Integer> votes = new HashMap<>();

  private MembershipView view;
  private Candidate backed;

  Election(Peer self, Peer leader) {
    this.self = self;
    view = MembershipView.initial(leader);
    backed = view.incumbent();
  }

  /** The latest view that this JVM has heard of. */
  MembershipView view() {
    return view;
  }

  Candidate backed() {
    return backed;
  }

  /** Notes a view, and returns whether it is the latest. */
  boolean learn(MembershipView heard) {
    if (heard.version() <= view.version()) {
      return false;
    }
    view = heard;
    if (heard.leader().equals(backed.peer())) {
      backed = heard.incumbent();
    }
    return true;
  }

  /** Only the first word of a loss counts: a peer that ends later may have done anything before. */
  void lose(Peer peer, boolean isDead) {
    if (lost.add(peer) && isDead) {
      dead.add(peer);
    }
  }

  /** Returns the JVM to back now, if any is left. */
  Optional<Candidate> choice() {
    return view.line().stream()
        .filter(each -> !lost.contains(each.peer()))
        .filter(each -> each.equals(backed) || each.rank() > backed.rank())
        .findFirst();
  }

  void back(Candidate candidate) {
    backed = candidate;
  }

  void addVote(Peer voter, int rank) {
    votes.put(voter, rank);
  }

  /**
   * Counts the votes for this JVM. It waits for every member that is not lost, so that all can come
   * along.
   *
   * @param overdue whether those who have not voted are to be left behind
   */
  Verdict count(boolean overdue) {
    Set<Peer> uncounted = uncounted();
    if ((view.sealed() && !dead.contains(view.leader()))
        || !view.hasMajority(peer -> !lost.contains(peer), uncounted)) {
      return Verdict.FAILED;
    }
    if (!overdue
        && !view.voters().stream().allMatch(peer -> supports(peer) || lost.contains(peer))) {
      return Verdict.OPEN;
    }
    return view.hasMajority(this::supports, uncounted) ? Verdict.WON : Verdict.FAILED;
  }

  /** The members that come along, this JVM included. */
  List<Peer> supporters() {
    return view.voters().stream().filter(this::supports).toList();
  }

  /** The winner's first view. It keeps the electorates, which only an agreed view may change. */
  MembershipView firstView() {
    Set<Peer> uncounted = uncounted();
    return new MembershipView(
        MembershipView.firstVersion(backed.rank()),
        self,
        view.electorates().stream().map(each -> MembershipView.without(each, uncounted)).toList(),
        view.standbys().stream()
            .filter(standby -> standby.rank() > backed.rank() && supports(standby.peer()))
            .toList(),
        false);
  }

  private boolean supports(Peer peer) {
    return peer.equals(self)
        || (!lost.contains(peer) && votes.getOrDefault(peer, -1) == backed.rank());
  }

  /**
   * The dead that leave the count. While a JVM ahead in line may be alive, a follower may have
   * sided with it before dying, and so stays in.
   */
  private Set<Peer> uncounted() {
    boolean unrivalled =
        view.line().stream()
            .allMatch(each -> each.rank() >= backed.rank() || dead.contains(each.peer()));
    if (unrivalled) {
      return dead;
    }
    return dead.contains(view.leader()) ? Set.of(view.leader()) : Set.of();
  }
}
