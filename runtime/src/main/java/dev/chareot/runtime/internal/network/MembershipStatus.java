package dev.chareot.runtime.internal.network;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the control lane knows of the cluster, for any thread to read. */
final class MembershipStatus {
  /** The stamp of a follower that has not turned from its leader. */
  static final long LOYAL = 0;

  /** The stamp of a follower that may have voted for another leader. */
  static final long DESERTED = -1;

  private static final long HALTED = Long.MIN_VALUE;

  /** A JVM's leader, and the offset of the leader's clock. */
  record Allegiance(Peer leader, long clockOffsetNanos) {}

  /** Completes with the first leader, when this JVM is admitted. */
  final CompletableFuture<Allegiance> admission = new CompletableFuture<>();

  /** The members that joined with the standby's role. */
  final Set<Peer> standbys = ConcurrentHashMap.newKeySet();

  volatile List<Peer> followers = List.of();
  volatile boolean takeoverPossible;

  /** How long {@link LinkSupervisor#goodbyeAcknowledged} is worth waiting for. */
  volatile Duration goodbyeTimeout = Duration.ofSeconds(2);

  private volatile CompletableFuture<Allegiance> allegiance = admission;

  /** What a failure notice says of its sender: on a leader, the version of its last view. */
  private final AtomicLong stamp = new AtomicLong(LOYAL);

  Allegiance allegiance() {
    return allegiance.join();
  }

  void changeLeader(Peer leader, long clockOffsetNanos) {
    allegiance = CompletableFuture.completedFuture(new Allegiance(leader, clockOffsetNanos));
  }

  /**
   * Records a step before it is taken. Returns false if a failure notice has gone out, which the
   * step would make untrue.
   */
  boolean stamp(long next) {
    long last = stamp.get();
    return last != HALTED && stamp.compareAndSet(last, next);
  }

  /** Forbids further steps, and returns the stamp for a failure notice. It allocates nothing. */
  long halt() {
    return stamp.getAndSet(HALTED);
  }

  boolean isHalted() {
    return stamp.get() == HALTED;
  }
}
