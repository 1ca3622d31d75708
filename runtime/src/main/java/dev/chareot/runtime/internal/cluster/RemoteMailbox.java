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
 * Where one worker's parcels leave and arrive.
 *
 * <p>A worker that is overloaded leaves parcels unopened, which withholds their senders' credit. A
 * sender with no credit waits, even in the midst of an entry method, so a flood is slowed to its
 * receiver's pace. Two that flood each other would wait for ever, so one that waits gives credit
 * for its own parcels and shelves them: freely up to a limit, and beyond it only when it seems
 * stuck.
 */
final class RemoteMailbox {
  private static final long POLL_MS = 2;
  private static final long STUCK_NANOS = 1_000_000_000;
  private static final int SHELF_DIVISOR = 4;

  /**
   * A overloaded worker still opens a parcel now and then: it may be the one that ends the work.
   */
  private static final int POLLS_PER_FORCED_BATCH = 1024;

  private final Worker worker;
  private final PeerConnections links;
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private final Queue<byte[]> shelf = new ArrayDeque<>();
  private @Nullable BatchCodec parcels;
  private long shelvedBytes;
  private int refusals;

  private record Arrival(int jvm, byte[] parcel) {}

  RemoteMailbox(Worker worker, PeerConnections links) {
    this.worker = worker;
    this.links = links;
  }

  /** On a network thread. */
  void arrive(int jvm, byte[] parcel) {
    arrivals.add(new Arrival(jvm, parcel));
  }

  void send(int destination, List<Envelope<?>> batch) {
    int jvm = worker.run().roster().jvmOf(destination);
    parcels().pack(batch, parcel -> post(jvm, destination, parcel));
  }

  private void post(int jvm, int destination, byte[] parcel) {
    long sinceNanos = System.nanoTime();
    while (!links.offer(jvm, destination, parcel) && !worker.run().program().failed()) {
      boolean stuck = System.nanoTime() - sinceNanos > STUCK_NANOS;
      sinceNanos = stuck ? System.nanoTime() : sinceNanos;
      shelve(stuck);
      links.awaitCredit(jvm, POLL_MS);
    }
  }

  private void shelve(boolean stuck) {
    long limit = worker.run().configuration().maxBacklogBytes();
    long room = stuck ? shelvedBytes + PeerConnections.WINDOW_BYTES : limit / SHELF_DIVISOR;
    while (shelvedBytes < room && !arrivals.isEmpty()) {
      if (shelvedBytes > limit) {
        throw new AbortException(
            "chares in two JVMs flood each other: have a sender wait for replies, or give the JVMs larger heaps");
      }
      byte[] parcel = takeIn(arrivals.remove());
      shelf.add(parcel);
      shelvedBytes += parcel.length;
    }
  }

  @Nullable List<Envelope<?>> poll() {
    if ((shelf.isEmpty() && arrivals.isEmpty())
        || (worker.isOverloaded() && ++refusals % POLLS_PER_FORCED_BATCH != 0)) {
      return null;
    }
    byte[] parcel = shelf.poll();
    if (parcel == null) {
      return parcels().unpack(takeIn(arrivals.remove()));
    }
    shelvedBytes -= parcel.length;
    return parcels().unpack(parcel);
  }

  private byte[] takeIn(Arrival arrival) {
    links.taken(arrival.jvm(), arrival.parcel());
    return arrival.parcel();
  }

  private BatchCodec parcels() {
    if (parcels == null) {
      parcels = new BatchCodec(worker);
    }
    return parcels;
  }
}
