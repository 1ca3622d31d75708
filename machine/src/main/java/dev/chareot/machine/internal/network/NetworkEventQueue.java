package dev.chareot.machine.internal.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The clock and the pending events of the discrete-event simulation. Events with the same time run
 * in the order that they were added.
 *
 * <p>Millions may wait at once, and a binary heap of them would miss the cache at every level. Time
 * only goes forward, so this is a radix heap: an event lies in the bucket of the highest bit in
 * which its time differs from now, and moves only to lower buckets. Times are never negative, so
 * their bits are in the same order as they are.
 */
public final class NetworkEventQueue {
  private static final int FIRST_CAPACITY = 16;

  /**
   * Events by time and slot. A bucket holds no references, since moving those would cost the
   * garbage collector's write barriers.
   */
  private static final class Bucket {
    long[] times = new long[FIRST_CAPACITY];
    int[] slots = new int[FIRST_CAPACITY];
    int size;

    void add(long time, int slot) {
      if (size == times.length) {
        times = Arrays.copyOf(times, 2 * size);
        slots = Arrays.copyOf(slots, 2 * size);
      }
      times[size] = time;
      slots[size++] = slot;
    }
  }

  private final Bucket[] buckets = new Bucket[Long.SIZE];
  private final List<@Nullable Runnable> events = new ArrayList<>();
  private final Bucket freeSlots = new Bucket();
  private long nowBits;

  /** A bit for each bucket that has events. */
  private long filled;

  NetworkEventQueue() {
    Arrays.setAll(buckets, bucket -> new Bucket());
  }

  public double now() {
    return Double.longBitsToDouble(nowBits);
  }

  public void at(double time, Runnable event) {
    if (freeSlots.size == 0) {
      freeSlots.add(0, events.size());
      events.add(null);
    }
    int slot = freeSlots.slots[--freeSlots.size];
    events.set(slot, event);
    enqueue(Double.doubleToRawLongBits(Math.max(time, now())), slot);
  }

  /** Runs events, and those that they add, until there are none. */
  public void run() {
    while (filled != 0) {
      int lowest = Long.numberOfTrailingZeros(filled);
      if (lowest == 0) {
        runDue(buckets[0]);
      } else {
        advanceInto(buckets[lowest]);
      }
      buckets[lowest].size = 0;
      filled &= ~(1L << lowest);
    }
  }

  private void runDue(Bucket due) {
    for (int next = 0; next < due.size; next++) {
      int slot = due.slots[next];
      freeSlots.add(0, slot);
      requireNonNull(events.set(slot, null)).run();
    }
  }

  private void advanceInto(Bucket nearest) {
    nowBits = Long.MAX_VALUE;
    for (int event = 0; event < nearest.size; event++) {
      nowBits = Math.min(nowBits, nearest.times[event]);
    }
    for (int event = 0; event < nearest.size; event++) {
      enqueue(nearest.times[event], nearest.slots[event]);
    }
  }

  private void enqueue(long time, int slot) {
    int bucket = Long.SIZE - Long.numberOfLeadingZeros(time ^ nowBits);
    buckets[bucket].add(time, slot);
    filled |= 1L << bucket;
  }
}
