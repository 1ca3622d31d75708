package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.Channel;
import dev.chareot.runtime.internal.invocation.CallScope;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.replay.ReplayJournal;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Finds the channels and open questions that another JVM or a checkpoint names. */
public final class InboxRegistry {
  private final ProgramThread program;
  private final ReplayJournal journal;
  private final LastStepGate lastStepGate;
  private final MessageBacklog messages;
  private final CallScope scope;
  private final boolean findable;
  private final Map<Long, FutureCallback<?>> open = new ConcurrentHashMap<>();

  /** A channel is never closed, so it is held weakly: it ends when nobody here can take from it. */
  private final Map<Long, ChannelReference> channels = new ConcurrentHashMap<>();

  private final ReferenceQueue<QueuedChannel<?>> collected = new ReferenceQueue<>();

  /** Questions whose replayed answers name something that the program has yet to make again. */
  private final Queue<FutureCallback<?>> premature = new ConcurrentLinkedQueue<>();

  private final class ChannelReference extends WeakReference<QueuedChannel<?>> {
    private final long id;
    private final MessageBacklog.ChannelShare backlog;

    ChannelReference(QueuedChannel<?> channel, MessageBacklog.ChannelShare backlog) {
      super(channel, collected);
      this.id = channel.id();
      this.backlog = backlog;
    }

    void discard() {
      channels.remove(id);
      backlog.discard();
      journal.dropUntaken(id);
    }
  }

  /** Questions are kept findable only if another JVM or a checkpoint may name them. */
  public InboxRegistry(
      ProgramThread program,
      ReplayJournal journal,
      LastStepGate lastStepGate,
      MessageBacklog messages,
      CallScope scope,
      boolean findable) {
    this.program = program;
    this.journal = journal;
    this.lastStepGate = lastStepGate;
    this.messages = messages;
    this.scope = scope;
    this.findable = findable;
  }

  public <T> Channel<T> newChannel() {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      ((ChannelReference) gone).discard();
    }
    MessageBacklog.ChannelShare backlog = messages.newChannelShare();
    QueuedChannel<T> channel = new QueuedChannel<>(this, journal.nextSerial(), backlog);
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
  public <T> FutureCallback<T> newQuestion() {
    FutureCallback<T> question = new FutureCallback<>(this, journal.nextSerial());
    if (findable) {
      open.put(question.id(), question);
    }
    program.track(question.answer());
    replay(question);
    return question;
  }

  /** Tries those answers again, after a send that the replay has dropped. */
  public void replayPremature() {
    for (int left = premature.size(); left > 0; left--) {
      Optional.ofNullable(premature.poll()).ifPresent(this::replay);
    }
  }

  private <T> void replay(FutureCallback<T> question) {
    try {
      journal
          .<T>takeReplayed(question.id())
          .ifPresent(entry -> question.accept(entry.value(), Payload.NOT_COUNTED));
    } catch (UnreadableException notYet) {
      if (!journal.isReplaying()) {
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
    return channel ? new QueuedChannel<>(this, id, null) : new FutureCallback<>(this, id);
  }

  ProgramThread program() {
    return program;
  }

  ReplayJournal journal() {
    return journal;
  }

  LastStepGate lastStepGate() {
    return lastStepGate;
  }

  CallScope scope() {
    return scope;
  }
}
