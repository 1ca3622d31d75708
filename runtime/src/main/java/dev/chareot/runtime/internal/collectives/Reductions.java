package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Reducer;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.SectionHandle;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Combines the contributions made on one worker, and sends them on.
 *
 * <p>A partial result leaves as soon as every local member is in it. Chares move, so that count is
 * only a guess: what is left goes when the worker is idle, or has been busy for long. The receiver
 * adds up shares, so it does not mind how many pieces it gets.
 */
public final class Reductions {
  private static final long MAX_DELAY_NANOS = 100_000_000;

  private final Worker worker;
  private final Map<Key, Open> open = new LinkedHashMap<>();
  private final SplittableRandom shareSource;
  private long lastFlushNanos;

  /** The reduction that was added to last, while it is open. The next is nearly always the same. */
  private @Nullable Open latest;

  /**
   * Names a reduction.
   *
   * @param scope a collection or a section
   */
  private record Key(Object scope, int number) {}

  private record Open(Key key, Partial partial, ReductionCallback<?> callback, int localMembers) {}

  public Reductions(Worker worker) {
    this.worker = worker;
    this.shareSource = // Parts drawn before a restart must not be drawn again.
        new SplittableRandom(((long) worker.run().firstStep() << Integer.SIZE) + worker.id());
  }

  public <T> void contribute(Resident member, Reducer<T> reducer, T value, Callback<T> callback) {
    if (member.collection().holdsSingles()) {
      throw new IllegalStateException("a single chare has no collection to reduce over");
    }
    Key key = new Key(member.collection(), member.nextReduction());
    member.nextReduction(key.number() + 1);
    add(key, reducer, value, Share.REDUCTIONS.of(member), callback);
  }

  public <T> void contribute(
      SectionHandle<?> section, int tag, Reducer<T> reducer, T value, Callback<T> callback) {
    add(new Key(section, tag), reducer, value, Share.WHOLE, callback);
  }

  private <T> void add(Key key, Reducer<T> reducer, T given, long share, Callback<T> callback) {
    // A reducer may keep part of a value, as concat() does, and the contributor may change that.
    T value =
        given instanceof Long || given instanceof Double || ArraySums.isOne(reducer)
            ? given
            : worker.run().copier().copy(given);
    Open entry = latest != null && latest.key().equals(key) ? latest : open.get(key);
    if (entry == null) {
      ReductionCallback<T> named = new ReductionCallback<>(callback);
      Partial first = new Partial(worker.run().shipped(reducer), value, share, named.resolved());
      entry = new Open(key, first, named, localMembers(key.scope()));
      open.put(key, entry);
    } else {
      entry.callback().requireSame(callback);
      entry.partial().add(reducer, value, share);
    }
    latest = entry;
    entry.partial().note(worker.capture().contributing());
    if (entry.partial().count() >= entry.localMembers()) {
      open.remove(key);
      latest = null;
      send(key, entry.partial());
    }
  }

  private int localMembers(Object scope) {
    if (!(scope instanceof SectionHandle<?> section)) {
      return worker.router().directory((ChareCollection) scope).residentCount();
    }
    int count = 0;
    for (int i = 0; i < section.size(); i++) {
      count += worker.router().resident(section.members().get(i)) == null ? 0 : 1;
    }
    return count;
  }

  private void send(Key key, Partial local) {
    Partial partial = local.shipped(worker.run());
    if (!(key.scope() instanceof SectionHandle<?> section)) {
      ChareCollection collection = (ChareCollection) key.scope();
      worker.send(Run.ROOT, new ToRoot(collection, key.number(), partial));
      return;
    }
    SectionTotals.Piece piece = new SectionTotals.Piece(section, key.number(), partial);
    Target.One receiver = partial.receiver();
    if (receiver == null) {
      worker.send(Run.ROOT, piece);
    } else {
      worker.send(worker.id(), new SectionTotals.ToReceiver(receiver, worker.id(), piece));
    }
  }

  public void flushIfOverdue(long nanos) {
    if (nanos - lastFlushNanos > MAX_DELAY_NANOS) {
      lastFlushNanos = nanos;
      flush();
    }
  }

  /** Sends every partial result, and every arrival at a balancing point. */
  public void flush() {
    if (!open.isEmpty()) {
      open.forEach((key, entry) -> send(key, entry.partial()));
      open.clear();
      latest = null;
    }
    worker.steps().flushArrivals();
  }

  /** Gives a newcomer part of its sponsor's share. */
  public void share(Share kind, Resident sponsor, Resident newcomer) {
    long part = shareSource.nextLong();
    kind.set(sponsor, kind.of(sponsor) - part);
    kind.set(newcomer, part);
  }

  /** Takes a deleted chare out of the reductions that it has not contributed to. */
  public void withdraw(Resident member) {
    long share = Share.REDUCTIONS.of(member);
    worker.send(Run.ROOT, new Withdrawal(member.collection(), member.nextReduction(), share));
  }

  private record ToRoot(ChareCollection collection, int number, Partial partial)
      implements Payload {
    @Override
    public void openAt(Worker root) {
      root.reductionRoot().add(collection, number, partial);
    }
  }

  private record Withdrawal(ChareCollection collection, int from, long share) implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.reductionRoot().withdraw(collection, from, share);
    }
  }
}
