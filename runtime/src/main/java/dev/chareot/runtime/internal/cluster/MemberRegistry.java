package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.network.Peer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The leader's list of the JVMs that have joined. Any thread may use it. */
final class MemberRegistry {
  private final Map<Peer, Member> members = new LinkedHashMap<>();
  private final Map<Peer, String> removalReasons = new HashMap<>();
  private @Nullable String program;

  /** The JVMs of a former leader, which the first attempt after a takeover waits for. */
  private final Set<Peer> expected = new HashSet<>();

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
    notifyAll();
  }

  synchronized void expect(List<Peer> peers) {
    expected.addAll(peers);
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
    return offersOf(this::isEligible);
  }

  private Map<Peer, JvmOffer> offersOf(Predicate<Member> wanted) {
    Map<Peer, JvmOffer> offers = new LinkedHashMap<>();
    members.forEach(
        (peer, member) -> {
          if (wanted.test(member)) {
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
   * Waits until enough JVMs have the program, and returns the offer of each that does. One that has
   * asked to leave is among them, since it may hold the only copy of a shard.
   *
   * @param waiting throws if too few come
   * @param check throws if any wait should end
   */
  synchronized Map<Peer, JvmOffer> awaitMembers(
      String name, int least, JoinTimeout waiting, Runnable check) throws InterruptedException {
    program = name;
    while (countEligible() < least || !expected.stream().allMatch(this::isSettled)) {
      check.run();
      if (countEligible() < least) {
        waiting.poll(countEligible());
      }
      wait(JoinTimeout.POLL_PERIOD.toMillis());
    }
    expected.clear();
    Map<Peer, JvmOffer> offers = offersOf(this::hasProgram);
    admitOnly(offers.keySet());
    return offers;
  }

  private boolean isSettled(Peer peer) {
    Member member = members.get(peer);
    return removalReasons.containsKey(peer) || (member != null && isEligible(member));
  }

  private int countEligible() {
    return (int) members.values().stream().filter(this::isEligible).count();
  }

  private boolean isEligible(Member member) {
    return !member.leaving && hasProgram(member);
  }

  private boolean hasProgram(Member member) {
    return program != null && program.equals(member.program);
  }
}
