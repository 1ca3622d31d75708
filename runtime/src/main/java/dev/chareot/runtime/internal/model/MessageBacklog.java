package dev.chareot.runtime.internal.model;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory held by messages that have been sent and not yet handled. Each thread counts in its
 * own {@link Account} and publishes now and then, so the total is approximate.
 */
public final class MessageBacklog {
  /** An estimate of the memory that the runtime's own objects add to a waiting message. */
  private static final int OVERHEAD_BYTES = 160;

  private static final long MAX_DRIFT_BYTES = 1 << 18;

  private final long limitBytes;
  private final long driftBytes;
  private final AtomicLong totalBytes = new AtomicLong();
  private final AtomicLong inChannelsBytes = new AtomicLong();
  private final Runnable onDrained;
  private final Runnable reclaim;

  /**
   * Creates an empty backlog.
   *
   * @param onDrained runs when the backlog stops being {@linkplain #crowded crowded}
   * @param reclaim runs before the limit fails a run, to free the channels that nobody holds
   */
  public MessageBacklog(long limitBytes, Runnable onDrained, Runnable reclaim) {
    this.reclaim = reclaim;
    this.onDrained = onDrained;
    this.limitBytes = limitBytes;
    this.driftBytes = Math.min(MAX_DRIFT_BYTES, limitBytes / 64);
  }

  public Account newAccount() {
    return new Account();
  }

  /**
   * Returns whether the backlog is so large that the program should wait before it sends. Values in
   * channels are left out, because only the program can take them.
   */
  public boolean crowded() {
    return totalBytes.get() - inChannelsBytes.get() > limitBytes / 4;
  }

  /**
   * The part of the backlog that waits in one channel. It outlives the channel, so that values
   * which were never taken can be subtracted.
   */
  public final class ChannelAccount {
    private final AtomicLong bytes = new AtomicLong();

    public long bytes() {
      return bytes.get();
    }

    public void enter(long payloadBytes) {
      add(payloadBytes + OVERHEAD_BYTES);
    }

    public void leave(long payloadBytes) {
      add(-payloadBytes - OVERHEAD_BYTES);
    }

    private void add(long change) {
      bytes.addAndGet(change);
      inChannelsBytes.addAndGet(change);
    }

    /** Subtracts the values that were never taken, once the channel has been garbage collected. */
    public void discard() {
      long left = bytes.getAndSet(0);
      totalBytes.addAndGet(-left);
      inChannelsBytes.addAndGet(-left);
    }
  }

  public ChannelAccount newChannelAccount() {
    return new ChannelAccount();
  }

  private boolean staysFull() {
    if (inChannelsBytes.get() > 0) {
      reclaim.run();
    }
    return totalBytes.get() > limitBytes;
  }

  /**
   * One thread's changes to the backlog that it has yet to publish. A message may be charged to one
   * account and released from another.
   */
  public final class Account {
    private long unpublished;

    /**
     * Counts a message.
     *
     * @param what is named if this message passes the limit
     */
    public void charge(long payloadBytes, Object what) {
      unpublished += payloadBytes + OVERHEAD_BYTES;
      if (unpublished > driftBytes && publish() > limitBytes && staysFull()) {
        throw new AbortException(
            String.format(
                Locale.ROOT,
                "messages are being sent faster than they are handled: over %.1f MB are waiting,"
                    + " the latest for %s. Have the sender wait for replies, or give the JVM a"
                    + " larger heap",
                limitBytes / 1e6,
                what));
      }
    }

    public void release(long payloadBytes) {
      unpublished -= payloadBytes + OVERHEAD_BYTES;
      if (unpublished < -driftBytes) {
        boolean wasCrowded = crowded();
        publish();
        if (wasCrowded && !crowded()) {
          onDrained.run();
        }
      }
    }

    /** Adds this account's changes to the total, and returns that. */
    public long publish() {
      long total = totalBytes.addAndGet(unpublished);
      unpublished = 0;
      return total;
    }
  }
}
