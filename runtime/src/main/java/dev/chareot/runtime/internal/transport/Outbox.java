package dev.chareot.runtime.internal.transport;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a worker's envelopes into one batch for each destination. Everything that leaves a
 * worker passes here, which is what makes the counts of quiescence detection complete.
 */
final class Outbox {
  private static final int MAX_BATCH = 256;

  private final Transport transport;
  private final List<@Nullable List<Envelope<?>>> batches;
  private final int[] destinations;
  private final boolean[] listed;
  private int destinationCount;
  private long sent;

  Outbox(int workers, Transport transport) {
    this.transport = transport;
    this.batches = new ArrayList<>(Collections.nCopies(workers, null));
    this.destinations = new int[workers];
    this.listed = new boolean[workers];
  }

  void add(int worker, Envelope<?> envelope) {
    if (envelope.counted()) {
      sent++;
    }
    List<Envelope<?>> batch = batches.get(worker);
    if (batch == null) {
      batch = new ArrayList<>(4);
      batches.set(worker, batch);
      if (!listed[worker]) {
        listed[worker] = true;
        destinations[destinationCount++] = worker;
      }
    }
    batch.add(envelope);
    if (batch.size() == MAX_BATCH) {
      flush(worker);
    }
  }

  boolean isEmpty() {
    return destinationCount == 0;
  }

  void flush() {
    for (int i = 0; i < destinationCount; i++) {
      listed[destinations[i]] = false;
      flush(destinations[i]);
    }
    destinationCount = 0;
  }

  /** Sends the batches for some workers, and keeps the others back. */
  void flushTo(IntPredicate chosen) {
    for (int i = 0; i < destinationCount; i++) {
      if (chosen.test(destinations[i])) {
        flush(destinations[i]);
      }
    }
  }

  void flush(int worker) {
    List<Envelope<?>> batch = batches.set(worker, null);
    if (batch != null) {
      transport.send(worker, batch);
    }
  }

  long sent() {
    return sent;
  }
}
