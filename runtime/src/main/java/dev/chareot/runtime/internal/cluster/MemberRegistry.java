package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.network.Peer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The leader's list of the JVMs that have joined. Any thread may use it. */
final class MemberRegistry {
  private final Map<Peer, Member> members = new LinkedHashMap<>();
  private final Map<Peer, String> removalReasons = new HashMap<>();
  private @Nullable String program;

  private static final class Member {
    final int workers;

    /** The program that this JVM last accepted. */
    @Nullable String program;

    /** What this JVM brings, once its claim has been accepted. */
    @Nullable JvmOffer offer;

    /** Whether the run has this JVM in its roster, or has found no room for it. */
    boolean admitted;

    boolean leaving;

    /** Whether this JVM has been told why its request to join or to leave must wait. */
    boolean postponed;

    Member(int workers) {
      this.workers = workers;
    }
  }

  synchronized void add(Peer peer, int workers) {
    members.put(peer, new Member(workers));
  }

  synchronized void remove(Peer peer, String reason) {
    removalReasons.putIfAbsent(peer, reason);
    members.remove(peer);
  }

  synchronized Optional<String> removalReason(Peer peer) {
    return Optional.ofNullable(removalReasons.get(peer));
  }

  synchronized List<Peer> all() {
    return List.copyOf(members.keySet());
  }

  /**
   * Notes that a JVM has a program, unless its claim is refused.
   *
   * @param check gets the offers of the members that stay, and last the newcomer's. It throws to
   *     refuse
   */
  synchronized void accept(
      Peer peer, ControlMessage.ProgramAccepted accepted, Consumer<List<JvmOffer>> check) {
    Member newcomer = members.get(peer);
    if (newcomer == null || newcomer.leaving) {
      return;
    }
    JvmOffer offer =
        HostNames.offerOf(
            peer, accepted.hostNames(), newcomer.workers, NodeSet.of(accepted.nodes()));
    List<JvmOffer> offers = new ArrayList<>();
    members.forEach(
        (other, member) -> {
          if (!other.equals(peer) && !member.leaving && member.offer != null) {
            offers.add(member.offer);
          }
        });
    offers.add(offer);
    check.accept(offers);
    newcomer.offer = offer;
    newcomer.program = accepted.program();
    notifyAll();
  }

  synchronized void markLeaving(Peer peer) {
    Member member = members.get(peer);
    if (member != null) {
      member.leaving = true;
      member.postponed = false;
    }
  }

  synchronized List<Peer> leaving() {
    return members.keySet().stream()
        .filter(peer -> requireNonNull(members.get(peer)).leaving)
        .toList();
  }

  /**
   * The offers of the members that have the run's program, and stay, in the order that they joined.
   */
  synchronized Map<Peer, JvmOffer> offers() {
    Map<Peer, JvmOffer> offers = new LinkedHashMap<>();
    members.forEach(
        (peer, member) -> {
          if (isEligible(member)) {
            offers.put(peer, requireNonNull(member.offer));
          }
        });
    return offers;
  }

  /** The members that wait to join the run. */
  synchronized List<Peer> newcomers() {
    return members.entrySet().stream()
        .filter(each -> isEligible(each.getValue()) && !each.getValue().admitted)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Notes that some members no longer wait to join. */
  synchronized void admit(Collection<Peer> peers) {
    peers.stream()
        .map(members::get)
        .filter(Objects::nonNull)
        .forEach(member -> member.admitted = true);
  }

  /** Makes every member but these wait to join, since a new roster may have room for spares. */
  synchronized void admitOnly(Collection<Peer> peers) {
    members.values().forEach(member -> member.admitted = false);
    admit(peers);
  }

  synchronized boolean hasChanged() {
    return members.values().stream().anyMatch(this::waits);
  }

  private boolean waits(Member member) {
    return member.leaving || (isEligible(member) && !member.admitted);
  }

  /**
   * Returns the waiting JVMs that have yet to be told why they wait, each with whether it wants to
   * leave, and marks them as told.
   */
  synchronized Map<Peer, Boolean> postpone() {
    Map<Peer, Boolean> untold = new LinkedHashMap<>();
    members.forEach(
        (peer, member) -> {
          if (waits(member) && !member.postponed) {
            member.postponed = true;
            untold.put(peer, member.leaving);
          }
        });
    return untold;
  }

  /**
   * Waits until enough JVMs have the program, and returns the offer of each that does.
   *
   * @param waiting throws if the wait should end
   */
  synchronized Map<Peer, JvmOffer> awaitMembers(String name, int least, JoinTimeout waiting)
      throws InterruptedException {
    program = name;
    while (countEligible() < least) {
      waiting.poll(countEligible());
      wait(JoinTimeout.POLL_PERIOD.toMillis());
    }
    Map<Peer, JvmOffer> offers = offers();
    admitOnly(offers.keySet());
    return offers;
  }

  private int countEligible() {
    return (int) members.values().stream().filter(this::isEligible).count();
  }

  private boolean isEligible(Member member) {
    return !member.leaving && program != null && program.equals(member.program);
  }
}
