package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.internal.network.MembershipView.Candidate;
import dev.chareot.runtime.internal.network.MembershipViewCodec.Vote;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a leader, and reports to it the peers that cannot be reached. When the leader is lost, it
 * takes part in the {@link Election} of a standby, or ends if there is none.
 *
 * <p>An armed standby and each member keep a link to each other. So when a host dies, the silence
 * of its other JVMs is counted along with the leader's, and not after it.
 */
final class FollowerRole implements ClusterRole {
  static final String NO_TAKEOVER = "; no standby could take over";

  private static final long SILENT_TICKS_BETWEEN_FOLLOWERS =
      LinkSupervisor.SILENT_TICKS + 2 * LinkSupervisor.TICKS_BETWEEN_FOLLOWERS;

  /** How long a standby waits for the votes of members that it still hears. */
  private static final long CANVASS_TICKS =
      SILENT_TICKS_BETWEEN_FOLLOWERS + LinkSupervisor.PROBE_TICKS;

  /** How long a voter waits for a standby, which may itself have to wait out a silence first. */
  private static final long VOTE_TICKS = 3 * CANVASS_TICKS;

  private final RoleContext context;
  private final ControlLinks links;
  private final Election election;
  private final Consumer<LeaderRole> promotion;
  private Peer leader;

  /** Why the leader was lost. It is set for as long as an election lasts. */
  private @Nullable String vacancy;

  private int ticksBacking;
  private boolean ended;
  private ClockOffset clock = new ClockOffset();
  private @Nullable Runnable afterClockIsRead;

  FollowerRole(RoleContext context, Peer leader, Consumer<LeaderRole> promotion) {
    this.context = context;
    this.links = context.links();
    this.leader = leader;
    this.election = new Election(links.self, leader);
    this.promotion = promotion;
  }

  void askForAdmission() {
    links.open(leader);
    context.environment().prepareNotice(leader);
    readClock(
        () ->
            context
                .status()
                .admission
                .complete(new MembershipStatus.Allegiance(leader, clock.nanos())));
  }

  private Peer backed() {
    return election.backed().peer();
  }

  private boolean isStanding() {
    return backed().equals(links.self);
  }

  /** Followers open links to each other on first use, as gossip may not yet have told of one. */
  @Override
  public @Nullable ReliableLink linkTo(Peer peer) {
    return links.open(peer);
  }

  @Override
  public boolean watchesClosely(Peer peer) {
    return isStanding() || peer.equals(backed());
  }

  /** A follower that does not hear the leader either has probably lost its own connection. */
  @Override
  public boolean givesUpOn(Peer peer, int silentTicks) {
    if (peer.equals(leader)) {
      return silentTicks > LinkSupervisor.SILENT_TICKS;
    }
    ReliableLink toLeader = links.get(leader.uid());
    return silentTicks > SILENT_TICKS_BETWEEN_FOLLOWERS
        && (toLeader == null || toLeader.silentTicks() < LinkSupervisor.SILENT_TICKS / 2);
  }

  @Override
  public void tick() {
    if (vacancy != null && ++ticksBacking > VOTE_TICKS) {
      lose(backed(), "it did not take over", false);
    }
    reconsider();
  }

  @Override
  public void read(Peer from, MessageFragment.Kind kind, byte[] message) {
    switch (kind) {
      case CANVASS -> learn(MembershipViewCodec.readView(message));
      case VOTE -> {
        Vote vote = MembershipViewCodec.readVote(message);
        election.addVote(from, vote.rank());
        learn(vote.view());
      }
      default -> {
        if (from.equals(backed())) {
          obey(kind, message);
        } else if (kind == MessageFragment.Kind.DISMISSAL) {
          lose(from, ControlLinks.text(message), false);
        }
      }
    }
  }

  private void obey(MessageFragment.Kind kind, byte[] message) {
    switch (kind) {
      case PONG -> readPong(message);
      case VIEW -> {
        MembershipView view = MembershipViewCodec.readView(message);
        links.tell(backed(), MessageFragment.Kind.VIEW_ACKNOWLEDGED, view.version());
        learn(view);
      }
      case TAKEOVER -> followSuccessor();
      case DISMISSAL -> end(LinkSupervisor.DROPPED + ": " + ControlLinks.text(message));
      default -> {
        // The rest is for a leader.
      }
    }
  }

  /** Reads the clock of the JVM that this one backs. */
  private void readClock(Runnable then) {
    clock = new ClockOffset();
    afterClockIsRead = then;
    ping();
  }

  private void ping() {
    links.tell(
        backed(), MessageFragment.Kind.PING, ClockOffset.ping(context.environment().nanoTime()));
  }

  private void readPong(byte[] pong) {
    Runnable then = afterClockIsRead;
    if (then == null) {
      return;
    }
    if (clock.add(pong, context.environment().nanoTime())) {
      afterClockIsRead = null;
      then.run();
    } else {
      ping();
    }
  }

  private void learn(MembershipView view) {
    if (election.learn(view)) {
      context.status().takeoverPossible = view.allowsTakeover();
      for (Candidate standby : view.standbys()) {
        context.status().standbys.add(standby.peer());
        links.open(standby.peer());
      }
      if (view.hasStandby(links.self)) {
        view.members().forEach(links::open);
      }
      if (isStanding()) {
        canvass();
      }
    }
    reconsider();
  }

  @Override
  public void lose(Peer peer, String reason, boolean dead) {
    if (ended) {
      return;
    }
    if (peer.equals(backed()) && !election.view().standbys().isEmpty()) {
      links.tell(peer, MessageFragment.Kind.DESERTION, reason);
    }
    boolean known = links.close(peer);
    election.lose(peer, dead);
    if (vacancy != null) {
      reconsider();
    } else if (peer.equals(leader)) {
      loseLeader(reason);
    } else if (known) {
      links.tell(leader, MessageFragment.Kind.PEER_UNREACHABLE, peer.uid());
    }
  }

  @Override
  public void left(Peer peer, String reason, boolean dead) {
    if (vacancy == null && peer.equals(leader)) {
      end(reason);
    } else {
      links.close(peer);
      lose(peer, reason, dead);
    }
  }

  /** A standby that has missed a view cannot tell who else may have been given a majority. */
  @Override
  public boolean isConclusive(long stamp) {
    return stamp == election.view().version();
  }

  @Override
  public void loseAll(String reason) {
    end(reason);
  }

  private void loseLeader(String reason) {
    if (election.view().standbys().isEmpty()) {
      end(reason);
    } else if (context.status().admission.isDone()) {
      vacancy = reason;
      reconsider();
    } else {
      withdraw(reason);
    }
  }

  /** Takes the next step of an election, if there is one. */
  private void reconsider() {
    String reason = vacancy;
    if (reason == null || ended) {
      return;
    }
    Optional<Candidate> choice = election.choice();
    if (choice.isEmpty() || !context.status().stamp(MembershipStatus.DESERTED)) {
      withdraw(reason + NO_TAKEOVER);
      return;
    }
    if (!choice.get().equals(election.backed())) {
      back(choice.get());
    }
    if (isStanding()) {
      switch (election.count(ticksBacking > CANVASS_TICKS)) {
        case WON -> {
          ended = true;
          promotion.accept(
              LeaderRole.succeeding(context, election, new LeaderRole.Predecessor(leader, reason)));
        }
        case FAILED -> withdraw(reason + NO_TAKEOVER);
        case OPEN -> {}
      }
    }
  }

  private void back(Candidate candidate) {
    Peer former = backed();
    if (!former.equals(candidate.peer()) && links.has(former)) {
      links.tell(former, MessageFragment.Kind.DESERTION, "it is no longer in line");
      links.close(former);
      election.lose(former, false);
    }
    election.back(candidate);
    ticksBacking = 0;
    if (isStanding()) {
      canvass();
      links.peers().forEach(context.environment()::probe);
      return;
    }
    links.open(candidate.peer());
    context.environment().probe(candidate.peer());
    // The clock is read before the vote, so that its offset is known when the takeover comes.
    readClock(
        () ->
            links.tell(
                candidate.peer(),
                MessageFragment.Kind.VOTE,
                MembershipViewCodec.write(new Vote(candidate.rank(), election.view()))));
  }

  private void canvass() {
    byte[] view = MembershipViewCodec.write(election.view());
    for (Peer voter : election.view().voters()) {
      links.open(voter);
      links.tell(voter, MessageFragment.Kind.CANVASS, view);
    }
  }

  private void followSuccessor() {
    String reason = vacancy;
    if (reason == null || !context.status().stamp(MembershipStatus.LOYAL)) {
      return;
    }
    vacancy = null;
    leader = backed();
    context.environment().prepareNotice(leader);
    for (Peer member : election.view().voters()) {
      if (links.isGone(member)) {
        links.tell(leader, MessageFragment.Kind.PEER_UNREACHABLE, member.uid());
      }
    }
    context.status().changeLeader(leader, clock.nanos());
    context.listener().leaderChanged(leader, reason);
  }

  /** Ends, and spares the others the wait for this JVM's vote or takeover. */
  private void withdraw(String reason) {
    links.peers().forEach(peer -> links.tell(peer, MessageFragment.Kind.RESIGNATION, reason));
    end(reason);
  }

  private void end(String reason) {
    if (ended) {
      return;
    }
    ended = true;
    links.closeAll();
    context.status().takeoverPossible = false;
    String failure = "the JVM at " + leader + " was lost before it let this one in: " + reason;
    if (!context.status().admission.completeExceptionally(new RunFailedException(failure, null))) {
      context.listener().lost(leader, reason);
    }
  }
}
