package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.network.Peer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The connections of one roster's workers to its other JVMs, with credit-based flow control. Any
 * thread may use it.
 */
final class PeerConnections {
  /**
   * The most bytes that may be in flight to one JVM, or wait there unread. One batch may overshoot
   * it.
   */
  static final long WINDOW_BYTES = 4 << 20;

  /**
   * The bytes that each batch counts beyond its length, so that a flood of tiny ones is bounded
   * too.
   */
  private static final int BATCH_OVERHEAD_BYTES = 128;

  private static final long CREDIT_BYTES = WINDOW_BYTES / 4;

  private final AttemptChannel channel;
  private final int epoch;
  private final List<Peer> jvms;
  private final Map<Peer, Integer> numbers = new HashMap<>();
  private final long[] uncredited;
  private final long[] owed;

  PeerConnections(AttemptChannel channel, int epoch, List<Peer> jvms) {
    this.channel = channel;
    jvms.forEach(jvm -> numbers.put(jvm, numbers.size()));
    this.epoch = epoch;
    this.jvms = jvms;
    this.uncredited = new long[jvms.size()];
    this.owed = new long[jvms.size()];
  }

  int epoch() {
    return epoch;
  }

  List<Peer> jvms() {
    return jvms;
  }

  /** The number of a JVM in the roster, or -1. */
  int numberOf(Peer jvm) {
    return numbers.getOrDefault(jvm, -1);
  }

  /**
   * Sends a serialized batch and returns true, unless the JVM's window is full. Batches keep their
   * order between any two workers.
   */
  boolean offer(int sender, int jvm, int worker, byte[] frame) {
    synchronized (this) {
      if (uncredited[jvm] >= WINDOW_BYTES) {
        return false;
      }
      uncredited[jvm] += frame.length + BATCH_OVERHEAD_BYTES;
    }
    channel
        .network()
        .sendData(
            jvms.get(jvm),
            sender + worker,
            FrameCodec.headed(frame, FrameCodec.BATCH, epoch, worker));
    return true;
  }

  /** Waits a moment for credit. */
  synchronized void awaitCredit(int jvm, long milliseconds) {
    try {
      if (uncredited[jvm] >= WINDOW_BYTES) {
        TimeUnit.MILLISECONDS.timedWait(this, milliseconds);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new AbortException("the run was interrupted");
    }
  }

  synchronized void credited(int jvm, long bytes) {
    uncredited[jvm] -= bytes;
    notifyAll();
  }

  /**
   * Notes that a worker has consumed a batch, and returns credit to its sender once enough is owed.
   */
  void taken(int jvm, byte[] frame) {
    long credit;
    synchronized (this) {
      owed[jvm] += frame.length + BATCH_OVERHEAD_BYTES;
      credit = owed[jvm] >= CREDIT_BYTES ? owed[jvm] : 0;
      owed[jvm] -= credit;
    }
    if (credit > 0) {
      channel.tell(jvms.get(jvm), new ControlMessage.Credit(epoch, credit));
    }
  }
}
