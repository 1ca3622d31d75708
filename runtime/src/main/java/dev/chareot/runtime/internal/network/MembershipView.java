package dev.chareot.runtime.internal.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Who votes on a cluster's leader, and who may succeed it, as a leader has published it.
 *
 * @param version the leader's rank in the upper half, and a count of its views in the lower
 * @param electorates the members; during a change, those before it and those after it
 * @param standbys the armed standbys, by rising rank
 * @param sealed whether the leader has claimed the result, so that only its death counts
 */
record MembershipView(
    long version,
    Peer leader,
    List<List<Peer>> electorates,
    List<Candidate> standbys,
    boolean sealed) {

  /** A JVM that leads or may lead. Each arming gives a higher rank than any before. */
  record Candidate(Peer peer, int rank) {}

  /** The view of a cluster that has never had a standby. */
  static MembershipView initial(Peer leader) {
    return new MembershipView(0, leader, List.of(List.of(leader)), List.of(), false);
  }

  static long firstVersion(int rank) {
    return (long) rank << Integer.SIZE;
  }

  Candidate incumbent() {
    return new Candidate(leader, (int) (version >>> Integer.SIZE));
  }

  /** The leader, and then the standbys in their order of succession. */
  List<Candidate> line() {
    List<Candidate> line = new ArrayList<>(List.of(incumbent()));
    line.addAll(standbys);
    return line;
  }

  List<Peer> members() {
    return electorates.get(electorates.size() - 1);
  }

  /** The JVMs of all electorates. */
  List<Peer> voters() {
    return electorates.stream().flatMap(List::stream).distinct().toList();
  }

  boolean hasStandby(Peer peer) {
    return standbys.stream().anyMatch(standby -> standby.peer().equals(peer));
  }

  /** Whether a standby may take over from a leader that lives, which therefore needs a quorum. */
  boolean isContested() {
    return !standbys.isEmpty() && !sealed;
  }

  /** Whether a standby would take over if the leader's process alone were killed. */
  boolean allowsTakeover() {
    return standbys.stream().anyMatch(standby -> standby.peer().sharesHostWith(leader))
        || (isContested() && members().size() > 2);
  }

  /** Whether a side has at least half of each electorate, as a leader must. */
  boolean hasHalf(Predicate<Peer> side, Set<Peer> dead) {
    return electorates.stream().allMatch(electorate -> margin(electorate, side, dead) >= 0);
  }

  /** Whether a side has more than half of each electorate, as a standby must. */
  boolean hasMajority(Predicate<Peer> side, Set<Peer> dead) {
    return electorates.stream().allMatch(electorate -> margin(electorate, side, dead) > 0);
  }

  private static int margin(List<Peer> electorate, Predicate<Peer> side, Set<Peer> dead) {
    int margin = 0;
    for (Peer peer : electorate) {
      if (!dead.contains(peer)) {
        margin += side.test(peer) ? 1 : -1;
      }
    }
    return margin;
  }

  static List<Peer> without(List<Peer> electorate, Set<Peer> dead) {
    return electorate.stream().filter(peer -> !dead.contains(peer)).toList();
  }
}
