package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.serialization.Unreadable;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Finds the channels and open questions that another JVM or a checkpoint names. */
public final class Inboxes {
  private final Run run;
  private final Map<Long, ProgramInbox<?>> open = new ConcurrentHashMap<>();

  /** Questions whose replayed answers name something that the program has yet to make again. */
  private final Queue<Question<?>> premature = new ConcurrentLinkedQueue<>();

  Inboxes(Run run) {
    this.run = run;
  }

  <T> QueuedChannel<T> newChannel() {
    return opened(new QueuedChannel<>(run, run.journal().nextSerial()));
  }

  /** A question that has its answer already, if it had one before the checkpoint. */
  public <T> Question<T> newQuestion() {
    Question<T> question = opened(new Question<>(run, run.journal().nextSerial()));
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

  private <I extends ProgramInbox<?>> I opened(I inbox) {
    if (run.isPortable()) {
      open.put(inbox.id(), inbox);
    }
    return inbox;
  }

  boolean isOpen(long id) {
    return open.containsKey(id);
  }

  void close(long id) {
    open.remove(id);
  }

  /** The inbox or, if this JVM does not have it, a stand-in that only forwards or discards. */
  public ProgramInbox<?> find(long id, boolean channel) {
    ProgramInbox<?> inbox = open.get(id);
    if (inbox != null) {
      return inbox;
    }
    return channel ? new QueuedChannel<>(run, id) : new Question<>(run, id);
  }
}
