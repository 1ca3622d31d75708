package dev.chareot.runtime.internal.network;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/**
 * Keeps a {@link FailureNotice} ready for each JVM that must hear if this one runs out of memory,
 * and a little of the heap to send them with. Any thread may use it.
 */
final class OutOfMemoryNotices implements AutoCloseable {
  private static final long MEGABYTE = 1 << 20;
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  static final String REASON =
      "it ran out of memory with a heap of " + HEAP_BYTES / MEGABYTE + " MB";

  /** G1 allocates only in wholly free regions, which have 1/2048 of the heap, from 1 to 32 MB. */
  private static final long RESERVE_BYTES =
      Math.max(MEGABYTE - 64, Math.min(HEAP_BYTES / 1024, 32 * MEGABYTE));

  /** Another thread may use up a reserve before the notices are out, so each try has its own. */
  private static final int TRIES = 3;

  private static final byte[] SPENT = {};

  private final Peer self;
  private final Authenticator authenticator;
  private final Map<Peer, FailureNotice> notices = new ConcurrentHashMap<>();
  private final byte[][] reserves = new byte[TRIES][(int) RESERVE_BYTES];
  private int tries;
  private boolean closed;

  OutOfMemoryNotices(Peer self, Authenticator authenticator) {
    this.self = self;
    this.authenticator = authenticator;
  }

  /** Prepares a notice for a peer. The executor opens its connection, because that blocks. */
  void add(Peer peer, Executor executor) {
    FailureNotice notice = new FailureNotice(authenticator, self, peer, REASON);
    if (notices.putIfAbsent(peer, notice) == null) {
      executor.execute(notice::prepare);
    }
  }

  void remove(Peer peer, Executor executor) {
    FailureNotice notice = notices.remove(peer);
    if (notice != null) {
      executor.execute(notice::close);
    }
  }

  /** Sends the notices. Only the first call sends; any other waits for it. */
  synchronized void send(MembershipStatus status) {
    long stamp = status.halt();
    while (!closed && tries < TRIES) {
      reserves[tries++] = SPENT;
      try {
        for (FailureNotice notice : notices.values()) {
          notice.send(stamp);
        }
        for (FailureNotice notice : notices.values()) {
          notice.awaitReceipt();
        }
        close();
      } catch (OutOfMemoryError again) {
        // The next reserve may do.
      }
    }
  }

  synchronized boolean wereSent() {
    return tries > 0;
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (FailureNotice notice : notices.values()) {
      notice.close();
    }
    notices.clear();
  }
}
