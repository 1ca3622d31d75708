package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sends and receives one worker's batches between JVMs.
 *
 * <p>An overloaded worker leaves batches unread, which withholds their senders' credit. A sender
 * with no credit waits, even in the middle of an entry method, so a flood is slowed to its
 * receiver's pace. Two workers that flood each other would wait for ever. So a waiting worker moves
 * its own arrivals into an overflow queue and gives credit for them: freely up to a limit, and
 * beyond it only when it seems stuck.
 */
final class RemoteMailbox {
  private static final long POLL_MS = 2;
  private static final long STUCK_NANOS = 1_000_000_000;
  private static final int OVERFLOW_DIVISOR = 4;

  /**
   * An overloaded worker still reads a batch once in this many polls, because that batch may be the
   * one that ends its work.
   */
  private static final int POLLS_PER_FORCED_BATCH = 1024;

  private final Worker worker;
  private final PeerConnections links;
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private final Queue<byte[]> overflow = new ArrayDeque<>();
  private @Nullable BatchCodec codec;
  private long overflowBytes;
  private int skippedPolls;

  private record Arrival(int jvm, byte[] frame) {}

  RemoteMailbox(Worker worker, PeerConnections links) {
    this.worker = worker;
    this.links = links;
  }

  /** Queues a serialized batch from another JVM. It is called on a network thread. */
  void arrive(int jvm, byte[] frame) {
    arrivals.add(new Arrival(jvm, frame));
  }

  void send(int destination, List<Envelope<?>> batch) {
    int jvm = worker.run().roster().jvmOf(destination);
    codec().pack(batch, frame -> post(jvm, destination, frame));
  }

  private void post(int jvm, int destination, byte[] frame) {
    long sinceNanos = System.nanoTime();
    while (!links.offer(worker.id(), jvm, destination, frame) && !worker.run().program().failed()) {
      boolean stuck = System.nanoTime() - sinceNanos > STUCK_NANOS;
      sinceNanos = stuck ? System.nanoTime() : sinceNanos;
      bufferArrivals(stuck);
      links.awaitCredit(jvm, POLL_MS);
    }
  }

  private void bufferArrivals(boolean stuck) {
    long limit = worker.run().configuration().maxBacklogBytes();
    long room = stuck ? overflowBytes + PeerConnections.WINDOW_BYTES : limit / OVERFLOW_DIVISOR;
    while (overflowBytes < room && !arrivals.isEmpty()) {
      if (overflowBytes > limit) {
        throw new AbortException(
            "chares in two JVMs flood each other: have a sender wait for replies, or give the JVMs larger heaps");
      }
      byte[] frame = consume(arrivals.remove());
      overflow.add(frame);
      overflowBytes += frame.length;
    }
  }

  @Nullable List<Envelope<?>> poll() {
    if ((overflow.isEmpty() && arrivals.isEmpty())
        || (worker.isOverloaded() && ++skippedPolls % POLLS_PER_FORCED_BATCH != 0)) {
      return null;
    }
    byte[] frame = overflow.poll();
    if (frame == null) {
      return codec().unpack(consume(arrivals.remove()));
    }
    overflowBytes -= frame.length;
    return codec().unpack(frame);
  }

  private byte[] consume(Arrival arrival) {
    links.taken(arrival.jvm(), arrival.frame());
    return arrival.frame();
  }

  private BatchCodec codec() {
    if (codec == null) {
      codec = new BatchCodec(worker);
    }
    return codec;
  }
}
