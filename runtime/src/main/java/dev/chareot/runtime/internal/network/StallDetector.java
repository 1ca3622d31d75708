package dev.chareot.runtime.internal.network;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Notices that this JVM was stopped for so long that its peers may have gone on without it. They
 * may even have finished the run and exited, so a peer's end then proves nothing, until that peer
 * has answered a roll call.
 */
final class StallDetector {
  /** Within this many ticks, every link has carried a heartbeat. */
  private static final int WINDOW_TICKS = 2 * LinkSupervisor.TICKS_BETWEEN_FOLLOWERS;

  private final ControlLinks links;
  private final LongSupplier nanoTime;
  private final long[] tickNanos = new long[WINDOW_TICKS];
  private final Set<Peer> unconfirmed = new HashSet<>();
  private int oldest;
  private long stalls;

  StallDetector(ControlLinks links, LongSupplier nanoTime) {
    this.links = links;
    this.nanoTime = nanoTime;
    Arrays.fill(tickNanos, nanoTime.getAsLong());
  }

  void tick() {
    tickNanos[oldest] = check();
    oldest = (oldest + 1) % WINDOW_TICKS;
  }

  void answered(Peer peer, long rollCall) {
    if (rollCall == stalls) {
      unconfirmed.remove(peer);
    }
  }

  /** Whether a peer has had no cause to give this JVM up. */
  boolean isInTouchWith(Peer peer) {
    check();
    return !unconfirmed.contains(peer);
  }

  private long check() {
    long now = nanoTime.getAsLong();
    if (now - tickNanos[oldest] > LinkSupervisor.SILENCE.toNanos()) {
      Arrays.fill(tickNanos, now);
      stalls++;
      for (Peer peer : links.peers()) {
        unconfirmed.add(peer);
        links.tell(peer, MessageFragment.Kind.ROLL_CALL, stalls);
      }
    }
    return now;
  }
}
