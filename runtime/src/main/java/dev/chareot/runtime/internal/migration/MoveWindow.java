package dev.chareot.runtime.internal.migration;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one worker's orders, a few megabytes at a time. A chare that leaves its JVM is held
 * as bytes until its destination has read them, so sending all at once could double what a heap
 * holds. Each destination confirms to this worker, which frees the window for the next chares.
 */
public final class MoveWindow {
  private static final long MOST_BYTES = 4 << 20;

  /** The windows of all of a JVM's workers take at most one part in so many of its heap. */
  private static final int HEAP_PARTS = 32;

  private final Sender sender;
  private final Migrator migrator;
  private final long limitBytes;
  private @Nullable Batch batch;
  private long finished;

  /** The orders of one balancing, and how far they have come. */
  private static final class Batch {
    final List<MoveOrder> orders;
    final Consumer<List<ChareAddress>> whenDone;
    final long[] bytes;
    final BitSet unconfirmed = new BitSet();
    final List<ChareAddress> stayed = new ArrayList<>();
    int next;
    long unconfirmedBytes;

    Batch(List<MoveOrder> orders, Consumer<List<ChareAddress>> whenDone) {
      this.orders = orders;
      this.whenDone = whenDone;
      this.bytes = new long[orders.size()];
    }
  }

  private record Confirmation(int host, int order) implements ArrivalAction, Envelope<MoveWindow> {
    @Override
    public void arrived(Sender destination, Resident resident) {
      destination.send(host, this);
    }

    @Override
    public Class<MoveWindow> protocol() {
      return MoveWindow.class;
    }

    @Override
    public void openAt(MoveWindow window) {
      window.confirm(order);
    }
  }

  public MoveWindow(Sender sender, Roster roster, Migrator migrator) {
    this.sender = sender;
    this.migrator = migrator;
    int workers = roster.workersOf(roster.jvmOf(sender.self())).length;
    this.limitBytes = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PARTS / workers);
  }

  /**
   * Starts on some orders. Those before must be done.
   *
   * @param then gets the chares that could not move, once all others have arrived
   */
  public void execute(List<MoveOrder> orders, Consumer<List<ChareAddress>> then) {
    batch = new Batch(orders, then);
    fill(batch);
  }

  private void confirm(int order) {
    Batch moving = requireNonNull(batch);
    moving.unconfirmed.clear(order);
    moving.unconfirmedBytes -= moving.bytes[order];
    finished++;
    fill(moving);
  }

  private void fill(Batch moving) {
    while (moving.next < moving.orders.size() && moving.unconfirmedBytes < limitBytes) {
      int number = moving.next++;
      MoveOrder order = moving.orders.get(number);
      long before = migrator.serializedBytes();
      if (migrator.execute(order, new Confirmation(sender.self(), number))) {
        moving.unconfirmed.set(number);
        moving.bytes[number] = migrator.serializedBytes() - before;
        moving.unconfirmedBytes += moving.bytes[number];
      } else {
        moving.stayed.add(order.chare());
      }
    }
    if (moving.unconfirmed.isEmpty()) {
      batch = null;
      moving.whenDone.accept(moving.stayed);
    }
  }

  /** The number of this worker's moves that have ever been confirmed. */
  long finished() {
    return finished;
  }

  WaitList unconfirmed() {
    WaitList waits = new WaitList();
    Batch moving = batch;
    if (moving != null) {
      moving.unconfirmed.stream()
          .mapToObj(number -> moving.orders.get(number).chare())
          .forEach(chare -> waits.add("the balancing point waits for", chare::toString));
    }
    return waits;
  }
}
