package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Finds the channels and open questions that another JVM or a checkpoint names. */
public final class Inboxes {
  private final Run run;
  private final Map<Long, Question<?>> open = new ConcurrentHashMap<>();

  /** A channel is never closed, so it is held weakly: it ends when nobody here can take from it. */
  private final Map<Long, ChannelReference> channels = new ConcurrentHashMap<>();

  private final ReferenceQueue<QueuedChannel<?>> collected = new ReferenceQueue<>();

  /** Questions whose replayed answers name something that the program has yet to make again. */
  private final Queue<Question<?>> premature = new ConcurrentLinkedQueue<>();

  private final class ChannelReference extends WeakReference<QueuedChannel<?>> {
    private final long id;
    private final Backlog.ChannelShare backlog;

    ChannelReference(QueuedChannel<?> channel, Backlog.ChannelShare backlog) {
      super(channel, collected);
      this.id = channel.id();
      this.backlog = backlog;
    }

    void discard() {
      channels.remove(id);
      backlog.discard();
      run.journal().dropUntaken(id);
    }
  }

  Inboxes(Run run) {
    this.run = run;
  }

  <T> QueuedChannel<T> newChannel() {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      ((ChannelReference) gone).discard();
    }
    Backlog.ChannelShare backlog = run.backlog().newChannelShare();
    QueuedChannel<T> channel = new QueuedChannel<>(run, run.journal().nextSerial(), backlog);
    channels.put(channel.id(), new ChannelReference(channel, backlog));
    return channel;
  }

  /**
   * Stops counting the values in channels that nobody holds. It runs the garbage collector, so it
   * is a last resort before a limit ends the run.
   */
  public void reclaimAbandoned() {
    System.gc();
    channels.values().stream()
        .filter(channel -> channel.refersTo(null))
        .forEach(ChannelReference::discard);
  }

  /** A question that has its answer already, if it had one before the checkpoint. */
  public <T> Question<T> newQuestion() {
    Question<T> question = new Question<>(run, run.journal().nextSerial());
    if (run.isPortable()) {
      open.put(question.id(), question);
    }
    run.port().track(question.answer());
    replay(question);
    return question;
  }

  /** Tries those answers again, after a send that the replay has dropped. */
  void replayPremature() {
    for (int left = premature.size(); left > 0; left--) {
      Optional.ofNullable(premature.poll()).ifPresent(this::replay);
    }
  }

  private <T> void replay(Question<T> question) {
    try {
      run.journal()
          .<T>takeReplayed(question.id())
          .ifPresent(entry -> question.accept(entry.value(), Payload.NOT_COUNTED));
    } catch (Unreadable notYet) {
      if (!run.journal().isReplaying()) {
        throw notYet;
      }
      premature.add(question);
    }
  }

  boolean isOpen(long id) {
    return open.containsKey(id);
  }

  void close(long id) {
    open.remove(id);
  }

  /** The inbox or, if this JVM does not have it, a stand-in that only forwards or discards. */
  public ProgramInbox<?> find(long id, boolean channel) {
    ChannelReference known = channels.get(id);
    ProgramInbox<?> inbox = known == null ? open.get(id) : known.get();
    if (inbox != null) {
      return inbox;
    }
    return channel ? new QueuedChannel<>(run, id, null) : new Question<>(run, id);
  }
}
