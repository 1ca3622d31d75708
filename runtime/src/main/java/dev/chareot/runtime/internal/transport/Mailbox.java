package dev.chareot.runtime.internal.transport;

import dev.chareot.runtime.internal.model.Roster;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * One worker's end of the transport. It batches what leaves, and hands what arrives to its
 * protocol.
 */
public final class Mailbox implements Sender {
  /**
   * The most batches that one step opens, so that a flood from other workers cannot keep this one
   * from running its tasks.
   */
  private static final int MAX_BATCHES_PER_STEP = 16;

  /** The longest that a busy worker delays envelopes in order to fill a batch. */
  private static final long MAX_BATCH_DELAY_NANOS = 20_000;

  /**
   * The longest delay for a batch to another JVM, which costs over 100 microseconds at each end.
   */
  private static final long MAX_REMOTE_DELAY_NANOS = 1_000_000;

  private final int self;
  private final Roster roster;
  private final Transport transport;
  private final boolean localShortcut;
  private final Outbox outbox;
  private final Queue<Envelope<?>> toSelf = new ArrayDeque<>();
  private final IdentityHashMap<Class<?>, Object> protocols = new IdentityHashMap<>();
  private long received;
  private long lastFlushNanos;
  private long lastFullFlushNanos;

  /**
   * Asks a worker to forward an envelope for the program, which can reach only the workers of its
   * own JVM.
   */
  public record Forward(int worker, Envelope<?> envelope) implements Envelope<Sender> {
    @Override
    public Class<Sender> protocol() {
      return Sender.class;
    }

    @Override
    public void openAt(Sender sender) {
      sender.send(worker, envelope);
    }
  }

  public Mailbox(int self, Roster roster, Transport transport) {
    this.self = self;
    this.roster = roster;
    this.transport = transport;
    this.localShortcut = transport.allowsLocalShortcut();
    this.outbox = new Outbox(roster.workers(), transport);
    protocols.put(Sender.class, this);
  }

  /** Makes a protocol the receiver of the envelopes and queries that name this class. */
  public <P> P register(Class<P> type, P protocol) {
    protocols.put(type, protocol);
    return protocol;
  }

  @Override
  public int self() {
    return self;
  }

  @Override
  public void send(int worker, Envelope<?> envelope) {
    if (worker == self && localShortcut) {
      toSelf.add(envelope);
    } else {
      outbox.add(worker, envelope);
    }
  }

  @Override
  public void sendAtOnce(int worker, Envelope<?> envelope) {
    send(worker, envelope);
    outbox.flush(worker);
  }

  @Override
  public void sendToSelfInOrder(Envelope<?> envelope) {
    toSelf.add(envelope);
  }

  @Override
  public void openHere(Envelope<?> envelope) {
    open(envelope);
  }

  @Override
  public boolean hasLocalShortcut() {
    return localShortcut;
  }

  /** Opens some of the envelopes that have arrived, and says whether there were any. */
  public boolean openArrivals() {
    boolean opened = !toSelf.isEmpty();
    for (int waiting = toSelf.size(); waiting > 0; waiting--) {
      open(toSelf.remove());
    }
    for (int i = 0; i < MAX_BATCHES_PER_STEP; i++) {
      List<Envelope<?>> batch = transport.poll(self);
      if (batch == null) {
        break;
      }
      for (Envelope<?> envelope : batch) {
        received += envelope.counted() ? 1 : 0;
        open(envelope);
      }
      opened = true;
    }
    return opened;
  }

  private <P> void open(Envelope<P> envelope) {
    envelope.openAt(registered(envelope.protocol()));
  }

  <P, T> void ask(AsyncQuery<P, T> query, Consumer<Object> reply) {
    query.askAt(registered(query.protocol()), reply::accept);
  }

  @SuppressWarnings("unchecked") // Each protocol is registered under a class of its own.
  private <P> P registered(Class<P> type) {
    Object protocol = protocols.get(type);
    if (protocol == null) {
      throw new IllegalStateException("worker " + self + " has no " + type.getSimpleName());
    }
    return (P) protocol;
  }

  /**
   * Sends the batches that have waited long enough. It is called between tasks.
   *
   * @param busy whether more tasks are ready, which may add to the batches
   */
  public void flushIfDue(long nanos, boolean busy) {
    if (outbox.isEmpty() || (busy && nanos - lastFlushNanos <= MAX_BATCH_DELAY_NANOS)) {
      return;
    }
    lastFlushNanos = nanos;
    if (busy && roster.jvms() > 1 && nanos - lastFullFlushNanos < MAX_REMOTE_DELAY_NANOS) {
      outbox.flushTo(roster::isLocal);
    } else {
      lastFullFlushNanos = nanos;
      outbox.flush();
    }
  }

  public void flush() {
    outbox.flush();
  }

  /** Whether this worker has sent itself something that it has yet to open. */
  public boolean hasEnvelopesToSelf() {
    return !toSelf.isEmpty();
  }

  public long sent() {
    return outbox.sent();
  }

  public long received() {
    return received;
  }
}
