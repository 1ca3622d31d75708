package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One attempt's way to its other JVMs. Any thread may use it. */
final class PeerConnections {
  /** What may be on its way to one JVM, or wait there unopened. One parcel may overshoot it. */
  static final long WINDOW_BYTES = 4 << 20;

  /** What a parcel costs beyond its bytes, so that a flood of tiny ones is bounded too. */
  private static final int BATCH_OVERHEAD_BYTES = 128;

  private static final long CREDIT_BYTES = WINDOW_BYTES / 4;

  private final ClusterNetwork network;
  private final FrameCodec frames;
  private final int epoch;
  private final List<Peer> jvms;
  private final long[] uncredited;
  private final long[] owed;

  PeerConnections(ClusterNetwork network, FrameCodec frames, int epoch, List<Peer> jvms) {
    this.network = network;
    this.frames = frames;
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

  long clockOffsetNanos() {
    return network.leaderClockOffsetNanos();
  }

  void tell(int jvm, ControlMessage control) {
    network.send(jvms.get(jvm), frames.of(epoch, control));
  }

  void tellFollowers(ControlMessage control) {
    for (int jvm = 1; jvm < jvms.size(); jvm++) {
      tell(jvm, control);
    }
  }

  /** Sends a parcel, unless the JVM has a window's worth already. */
  boolean offer(int jvm, int worker, byte[] parcel) {
    synchronized (this) {
      if (uncredited[jvm] >= WINDOW_BYTES) {
        return false;
      }
      uncredited[jvm] += parcel.length + BATCH_OVERHEAD_BYTES;
    }
    network.send(jvms.get(jvm), FrameCodec.headed(parcel, FrameCodec.BATCH, epoch, worker));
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

  /** A worker has taken a parcel in, so its sender may send more. */
  void taken(int jvm, byte[] parcel) {
    long credit;
    synchronized (this) {
      owed[jvm] += parcel.length + BATCH_OVERHEAD_BYTES;
      credit = owed[jvm] >= CREDIT_BYTES ? owed[jvm] : 0;
      owed[jvm] -= credit;
    }
    if (credit > 0) {
      tell(jvm, new ControlMessage.Credit(credit));
    }
  }
}
